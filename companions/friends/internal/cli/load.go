package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

const loadHelp = `Load people and meetings from files of JSON Lines; - is standard input.
Loading a file again is harmless.

  {"id": 1, "friends": [2, 3], "home": {"lat": 48.8566, "lng": 2.3522}, "places": [{"lat": 48.87, "lng": 2.33}]}
  {"user1": 1, "user2": 2, "start": "2017-11-14T21:00:00Z", "end": "2017-11-15T06:30:00Z", "lat": 48.85, "lng": 2.35}

People come first. A meeting of an unknown user is set aside, and one of two who are not friends is dropped.`

type loadFlags struct {
	to          destinationFlags
	people      []string
	deadLetters bool
}

func loadCommand() *cobra.Command {
	var f loadFlags
	cmd := &cobra.Command{
		Use:     "load (--store FILE | --kafka HOST:PORT --redis URL) [--people FILE] [MEETINGS...]",
		Short:   "Load people and meetings from files",
		Long:    loadHelp,
		Example: "  friends load --store friends.db --people people.jsonl meetings.jsonl",
		RunE:    f.run,
	}
	f.to.add(cmd)
	cmd.Flags().StringArrayVar(&f.people, "people", nil, "a `FILE` of people, who replace any with the same ids")
	cmd.Flags().BoolVar(&f.deadLetters, "dead-letters", false,
		"load again the meetings that were set aside because a user was unknown")
	cmd.MarkFlagsOneRequired("store", "kafka")
	return cmd
}

func (f *loadFlags) run(cmd *cobra.Command, meetings []string) (err error) {
	paths := slices.Concat(f.people, meetings)
	if len(paths) == 0 && !f.deadLetters {
		return usagef("name a file of meetings, or one of --people")
	}
	size, err := totalSize(paths)
	if err != nil {
		return err
	}
	to, err := f.to.open(cmd.Context(), newLog(cmd))
	if err != nil {
		return err
	}
	defer closeInto(&err, to)

	bar := newProgress(cmd.ErrOrStderr(), "loading", size, progressbar.OptionShowBytes(true))
	defer bar.clear()
	l := &loader{cmd: cmd, to: to, progress: bar}
	if err := l.eachFile(f.people, l.loadPeople); err != nil {
		return err
	}
	if f.deadLetters {
		if err := l.loadDeadLetters(cmd.Context()); err != nil {
			return err
		}
	}
	if err := l.eachFile(meetings, l.loadMeetings); err != nil {
		return err
	}
	l.report()
	return errors.Join(l.unreadable...)
}

// totalSize finds a wrong name before anything is written. The size is 0 if any input is a stream.
func totalSize(paths []string) (int64, error) {
	var size int64
	var anyStream bool
	for i, path := range paths {
		if path == "-" {
			if slices.Contains(paths[:i], path) {
				return 0, usagef("standard input can be read only once")
			}
			anyStream = true
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return 0, err
		}
		if info.IsDir() {
			return 0, fmt.Errorf("%s is a folder: name the files in it", path)
		}
		size += info.Size()
		anyStream = anyStream || !info.Mode().IsRegular()
	}
	if anyStream {
		return 0, nil
	}
	return size, nil
}
