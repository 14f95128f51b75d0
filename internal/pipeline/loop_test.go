package pipeline_test

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"paygraph/internal/batch"
	"paygraph/internal/pipeline"
	"paygraph/internal/source"
	"paygraph/internal/state"
	"paygraph/internal/test/fixture"
)

// A hook is an observer that calls a function after each step.
type hook struct {
	pipeline.Base
	applied func()
	ending  pipeline.Ending
}

func (h *hook) Applied(batch.Rows) error {
	h.applied()
	return nil
}

func (h *hook) Finish(ending pipeline.Ending) error {
	h.ending = ending
	return nil
}

func TestWhatAPipeHasGivenIsAppliedAfterASignal(t *testing.T) {
	// A loop that merely chose between the signal and the next block would pass one time in eight.
	for range 20 {
		synctest.Test(t, func(t *testing.T) {
			r := fixture.NewRig(t, source.Once)
			slow := make(chan struct{})
			for second := range 4 {
				r.Input.Write(fixture.Payment(second, "Ana", "Bo"))
			}
			stop := r.Start(t, &hook{applied: func() { <-slow }})
			synctest.Wait()
			go func() { _ = stop() }()
			synctest.Wait()
			close(slow)
			fixture.Must(t, stop())
			if n := r.Monitor.Figures().Payments(); n != 4 {
				t.Errorf("%d of 4 payments were applied", n)
			}
		})
	}
}

func TestAPanicIsAnErrorAndTheObserversFinish(t *testing.T) {
	for where, cause := range map[string]func(*fixture.Input){
		"in the source":  func(in *fixture.Input) { in.Panic("in the source") },
		"in an observer": func(in *fixture.Input) { in.Write("a line\n") },
	} {
		synctest.Test(t, func(t *testing.T) {
			r := fixture.NewRig(t, source.Seekable)
			h := &hook{applied: func() { panic("in an observer") }}
			stop := r.Start(t, h)
			cause(r.Input)
			synctest.Wait()
			err := stop()
			namesThePanic := err != nil && strings.HasPrefix(err.Error(), "internal error: "+where)
			if !namesThePanic || h.ending != pipeline.Failed {
				t.Errorf("got %v, and the ending %d", err, h.ending)
			}
		})
	}
}

// A disk is a section that writes files, and the store. It records what is done to it.
type disk struct {
	syncErr error

	mu  sync.Mutex
	log []string
}

func (d *disk) record(what string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.log = append(d.log, what)
}

// take returns what was done since it was last called, once the loop has nothing more to do.
func (d *disk) take() string {
	synctest.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	log := strings.Join(d.log, ", ")
	d.log = nil
	return log
}

func (d *disk) Store(s state.State) error {
	d.record("stored line " + string(regexp.MustCompile(`"records":(\d+)`).FindSubmatch(s[0].Data)[1]))
	return nil
}

// outputs is the disk as a section.
type outputs struct{ *disk }

func (outputs) Label() state.Label          { return state.Label{Name: "outputs"} }
func (outputs) Save() (state.Encode, error) { return state.JSON(""), nil }
func (outputs) Restore(int, []byte) error   { return nil }

func (o outputs) Sync() error {
	o.record("synced")
	return o.syncErr
}

func durableRig(t *testing.T, d *disk) *fixture.Rig {
	r := fixture.NewRig(t, source.Seekable)
	r.Sections = []state.Section{r.Feed, outputs{d}}
	r.Store = d
	return r
}

func TestWhenTheStateIsSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := new(disk)
		line := fixture.Payment(0, "Ana", "Bo")
		r := durableRig(t, d)
		var stop func() error
		for _, c := range []struct {
			when string
			do   func()
			want string
		}{
			{
				when: "at the start",
				do:   func() { stop = r.Start(t) },
				want: "synced, stored line 0",
			},
			{
				when: "right after a line",
				do:   func() { r.Input.Write(line) },
				want: "",
			},
			{
				when: "a while after it",
				do:   func() { time.Sleep(time.Second) },
				want: "synced, stored line 1",
			},
			{
				when: "while nothing changes",
				do:   func() { time.Sleep(time.Hour) },
				want: "",
			},
			{
				when: "at a line after a rest",
				do:   func() { r.Input.Write(line) },
				want: "synced, stored line 2",
			},
			{
				when: "right after a rotation",
				do:   func() { r.Input.Rotate(line) },
				want: "synced, stored line 3",
			},
			{
				when: "after a change without a line",
				do: func() {
					r.Post(r.MarkUnsaved)
					time.Sleep(time.Second)
				},
				want: "synced, stored line 3",
			},
			{
				when: "before a last line that may yet grow",
				do: func() {
					r.Input.Rotate(line[:30])
					d.take()
					r.Input.End()
				},
				want: "synced, stored line 3",
			},
			{
				when: "and not after it",
				do:   func() { fixture.Must(t, stop()) },
				want: "",
			},
		} {
			c.do()
			if got := d.take(); got != c.want {
				t.Errorf("%s: got %q, want %q", c.when, got, c.want)
			}
		}
	})
}

// slowToPrepare is a section whose preparation lasts until ready is closed.
type slowToPrepare struct {
	outputs
	ready chan struct{}
}

func (p slowToPrepare) Prepare() func() {
	return func() {
		<-p.ready
		p.record("prepared")
	}
}

func TestReadingGoesOnWhileASaveIsPrepared(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := new(disk)
		line := fixture.Payment(0, "Ana", "Bo")
		r := durableRig(t, d)
		part := slowToPrepare{outputs{d}, make(chan struct{})}
		r.Sections[1] = part
		stop := r.Start(t)
		d.take()
		for range 3 {
			r.Input.Write(line)
			time.Sleep(time.Second)
		}
		close(part.ready)
		time.Sleep(time.Second)
		if got, want := d.take(), "prepared, synced, stored line 3"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		fixture.Must(t, stop())
	})
}

func TestNoStateIsStoredIfTheOutputsCannotBeSynced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{syncErr: errors.New("the disk is failing")}
		stop := durableRig(t, d).Start(t)
		log := d.take()
		err := stop()
		if log != "synced" || !errors.Is(err, d.syncErr) {
			t.Errorf("got %q and %v", log, err)
		}
	})
}
