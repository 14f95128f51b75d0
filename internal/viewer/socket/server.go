package socket

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"paygraph/internal/panics"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// These bound what viewers can cost a run, however many there are and however they behave.
const (
	mostConnections = 128
	mostQuestion    = 4 << 20          // bytes; a name may have 1 MiB
	readersPatience = 10 * time.Second // for a question, and for each piece of an answer

	viewEvery = 250 * time.Millisecond
	busyEvery = time.Second // while the run is catching up

	// While the run is catching up, each question about the past is followed by a rest of so many times its length.
	restFactor  = 20
	longestRest = 20 * time.Second
)

// A Server holds a socket, and answers on it once it has a run.
type Server struct {
	listener    net.Listener
	http        http.Server
	version     string
	connections atomic.Int64

	run query.Run

	// Each of these has room for one. Whoever puts a value in has the turn.
	rewinding chan struct{} // each rewind builds a second graph, so there is one at a time
	viewing   chan struct{} // to make the next view

	view     atomic.Pointer[query.View] // the newest that has no filter, which all such viewers share
	viewedAt time.Time
}

// Listen takes a path, so that one in use is known before any file is touched. It replaces a socket that no one answers on.
func Listen(path, version string) (*Server, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		if err := removeStale(path); err != nil {
			return nil, text.Cannot("listen on", path, err)
		}
	}
	listener, err := listenPrivately(path)
	if errors.Is(err, syscall.EINVAL) {
		err = errors.New("the path of a socket may have about 100 bytes")
	}
	if err != nil {
		return nil, text.Cannot("listen on", path, cause(err))
	}
	return &Server{listener: listener, version: version, rewinding: make(chan struct{}, 1), viewing: make(chan struct{}, 1)}, nil
}

func removeStale(path string) error {
	if !Is(path) {
		return errors.New("something other than a socket is there")
	}
	conn, err := net.DialTimeout("unix", path, time.Second)
	if err == nil {
		_ = conn.Close()
		return errors.New("another process is answering on it")
	} else if !errors.Is(err, syscall.ECONNREFUSED) {
		return cause(err)
	}
	return os.Remove(path)
}

// cause returns what the system said, without the calls and addresses around it.
func cause(err error) error {
	if e, ok := errors.AsType[*os.SyscallError](err); ok {
		return e.Err
	}
	return err
}

// Serve answers in the background, until Close.
func (s *Server) Serve(run query.Run) {
	s.run = run
	mux := http.NewServeMux()
	mux.Handle("POST /view", answer(s, nil, s.nextView))
	mux.Handle("POST /moment", answer(s, s.rewinding, func(ctx context.Context, q *question) (*query.Moment, error) { return run.Moment(ctx, q.Target) }))
	mux.Handle("POST /user", answer(s, s.rewinding, func(ctx context.Context, q *question) (*query.User, error) { return run.User(ctx, q.User, q.Target) }))
	mux.Handle("POST /graph", answer(s, s.rewinding, func(ctx context.Context, q *question) (*query.Graph, error) { return run.Graph(ctx, q.User, q.Target) }))
	mux.Handle("POST /detail", answer(s, s.rewinding, func(ctx context.Context, q *question) ([]query.Point, error) {
		return run.Detail(ctx, q.From, q.Target)
	}))
	s.http = http.Server{Handler: mux, ReadHeaderTimeout: readersPatience, IdleTimeout: time.Minute, MaxHeaderBytes: 4 << 10, ConnState: s.count, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = s.http.Serve(s.listener) }() // it returns only after Close
}

func (s *Server) count(conn net.Conn, state http.ConnState) {
	if state == http.StateNew && s.connections.Add(1) > mostConnections {
		_ = conn.Close()
	} else if state == http.StateClosed {
		s.connections.Add(-1)
	}
}

// Close removes the socket.
func (s *Server) Close() {
	_ = s.http.Close()
	_ = s.listener.Close()
}

// answer returns the handler of one kind of question. If turn is not nil, it holds that until its answer is sent.
func answer[Answer any](s *Server, turn chan struct{}, ask func(context.Context, *question) (Answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(protocolHeader, protocol)
		w.Header().Set(versionHeader, s.version)
		var q question
		deadlines := http.NewResponseController(w) // a Unix socket has them, so setting one cannot fail
		_ = deadlines.SetReadDeadline(time.Now().Add(readersPatience))
		if r.Header.Get(protocolHeader) != protocol || gob.NewDecoder(io.LimitReader(r.Body, mostQuestion)).Decode(&q) != nil {
			http.Error(w, "the question is not one of this version", http.StatusBadRequest)
			return
		}
		_, _ = io.CopyN(io.Discard, r.Body, 1) // the server notices a viewer who leaves only once the body is read
		_ = deadlines.SetReadDeadline(time.Time{})
		if turn != nil {
			if !take(r.Context(), turn) {
				return
			}
			defer s.rest(turn, time.Now())
		}
		found, err := func() (_ Answer, err error) {
			defer panics.Recover(&err)
			return ask(r.Context(), &q)
		}()
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		_ = gob.NewEncoder(patientWriter{w}).Encode(found) // a viewer who gets half of it asks again
	}
}

func take(ctx context.Context, turn chan struct{}) bool {
	select {
	case turn <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

// rest gives back a turn that began at some time. While the run is behind it does so later, since a rewind takes the processors that it needs.
func (s *Server) rest(turn chan struct{}, began time.Time) {
	if !s.run.Status().CatchingUp {
		<-turn
		return
	}
	time.AfterFunc(min(longestRest, restFactor*time.Since(began)), func() { <-turn })
}

// A patientWriter gives up on a viewer who has stopped reading.
type patientWriter struct{ http.ResponseWriter }

func (w patientWriter) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, 1<<20) {
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(readersPatience)) // a socket has deadlines
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (s *Server) pace() time.Duration {
	if s.run.Status().CatchingUp {
		return busyEvery
	}
	return viewEvery
}

// nextView waits for a view that is newer than the one a viewer has. It makes one for each pace at most, and for each filter.
func (s *Server) nextView(ctx context.Context, q *question) (*update, error) {
	after := q.Has.Number
	if !q.Has.Started.Equal(s.run.Status().Started) {
		q.Has, after = held{}, 0
	}
	var view *query.View
	var err error
	switch {
	case after == 0:
		view, err = s.run.View(ctx, q.Target.Filter, 0)
	case q.Target.Filter != "":
		if err = sleep(ctx, s.pace()); err == nil {
			view, err = s.run.View(ctx, q.Target.Filter, after)
		}
	default:
		view, err = s.sharedView(ctx, after)
	}
	if err != nil {
		return nil, err
	}
	return q.Has.updateTo(view), nil
}

func (s *Server) sharedView(ctx context.Context, after int64) (*query.View, error) {
	if view := s.view.Load(); view != nil && view.Number > after {
		return view, nil
	}
	if !take(ctx, s.viewing) {
		return nil, ctx.Err()
	}
	defer func() { <-s.viewing }()
	if view := s.view.Load(); view != nil && view.Number > after {
		return view, nil
	}
	if err := sleep(ctx, s.pace()-time.Since(s.viewedAt)); err != nil {
		return nil, err
	}
	// It waits for any view after the shared one, so that no viewer who is ahead keeps the turn from one who is not.
	var shared int64
	if view := s.view.Load(); view != nil {
		shared = view.Number
	}
	view, err := s.run.View(ctx, "", shared)
	if err == nil {
		s.view.Store(view)
		s.viewedAt = time.Now()
	}
	return view, err
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}
