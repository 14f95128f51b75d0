package input

import (
	"context"

	"paygraph/internal/follow"
)

// followed makes a follower wait at the end of its file.
type followed struct {
	follower *follow.Follower
	waker    *follow.Waker // nil if the file is read once
	last     follow.Read   // as last returned
	started  bool
}

func openFollowed(o Options) (*followed, error) {
	follower, err := follow.Open(o.Path, o.From.Place, !o.Follow)
	if err != nil {
		return nil, err
	}
	f := &followed{follower: follower}
	if o.Follow {
		f.waker = follow.NewWaker(o.Path)
	}
	return f, nil
}

func (f *followed) read(ctx context.Context, p []byte) (follow.Read, error) {
	for {
		r, err := f.follower.Read(p)
		changed := len(r.Events) > 0 || r.Missing != f.last.Missing
		if changed && f.waker != nil {
			f.waker.Rewatch()
		}
		if r.N > 0 || err != nil || changed || r.Behind != f.last.Behind || !f.started {
			f.last, f.started = r, true
			return r, err
		}
		if err := f.waker.Wait(ctx); err != nil {
			return r, err
		}
	}
}

func (f *followed) place() follow.Place { return f.follower.Place() }

func (f *followed) close() {
	f.follower.Close()
	if f.waker != nil {
		f.waker.Close()
	}
}
