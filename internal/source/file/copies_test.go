package file_test

import (
	"math/rand/v2"
	"testing"

	"paygraph/internal/test/fixture"
)

// These are courses of events that the model meets only in some of its seeds.
func TestCopiesInAFolderLoseAndDoubleNothing(t *testing.T) {
	courses := map[string]func(*modelFolder, *modelRun){
		"a short backup of a file that was rotated since": func(f *modelFolder, run *modelRun) {
			first := f.nextLines(2)
			f.append("a.log", first+f.nextLines(2))
			run.catchUp()
			f.rename("a.log", "a.log.1")
			f.append("a.log", f.nextLines(1))
			run.catchUp()
			f.write("backup", first)
		},
		"a backup of a file of which half a line was read": func(f *modelFolder, run *modelRun) {
			text := f.nextLines(3)
			f.append("a.log", text[:5])
			run.catchUp()
			f.append("a.log", text[5:])
			f.write("backup", text)
		},
		"a backup of the new file, before the follower has come to that": func(f *modelFolder, run *modelRun) {
			f.append("a.log", f.nextLines(2))
			run.catchUp()
			f.rename("a.log", "a.log.1")
			f.append("a.log", f.nextLines(2))
			f.write("backup", f.read("a.log"))
			run.list()
			f.append("a.log", f.nextLines(2))
		},
		"an upload that ends between two reads": func(f *modelFolder, run *modelRun) {
			packed := zipped(f.t, f.nextLines(2))
			f.append("upload.gz", packed[:12])
			run.catchUp()
			f.append("upload.gz", packed[12:])
		},
		"a compressed file that is named like another, and has its own lines": func(f *modelFolder, run *modelRun) {
			f.append("a.log", f.nextLines(2))
			run.catchUp()
			f.rename("a.log", "a.log.1")
			f.write("a.log.1.gz", f.nextLines(2))
		},
	}
	for name, course := range courses {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := &modelRun{t: t, rand: rand.New(rand.NewPCG(0, 0)), dir: t.TempDir()}
			folder := newModelFolder(t, run.rand, run)
			defer run.kill()
			run.start()
			course(folder, run)
			want := readInBatch(t, run.dir)
			fixture.Eventually(t, func() string {
				run.catchUp()
				return run.lacks(want, folder)
			})
		})
	}
}
