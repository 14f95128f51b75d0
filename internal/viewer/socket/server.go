package socket

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// These bound what viewers can cost a run, however many there are and however they behave.
const (
	maxConnections  = 128
	maxQuestionSize = 4 << 20          // bytes; a name may have 1 MiB
	viewerTimeout   = 10 * time.Second // to send a question, and to take each piece of an answer

	viewEvery = 250 * time.Millisecond
	busyEvery = time.Second // while the run is catching up

	// While the run is catching up, each question about the past is followed
	// by a rest that is restFactor times as long as the answer took.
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

	rewinding turn // each rewind builds a second graph, so there is one at a time
	viewing   turn // to make the next shared view

	view     atomic.Pointer[query.View] // the newest that has no filter, which all such viewers share
	viewedAt time.Time
}

// Listen takes a path. Call it before any file is touched, so that a path in use fails the run early.
// It replaces a socket that no one answers on.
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
	return &Server{listener: listener, version: version, rewinding: newTurn(), viewing: newTurn()}, nil
}

func removeStale(path string) error {
	if !Is(path) {
		return errors.New("something other than a socket is there")
	}
	conn, err := net.DialTimeout("unix", path, time.Second)
	if err == nil {
		_ = conn.Close()
		return errors.New("another process is answering on it")
	}
	if !errors.Is(err, syscall.ECONNREFUSED) {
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
	mux.Handle("POST /moment", answer(s, s.rewinding, s.moment))
	mux.Handle("POST /user", answer(s, s.rewinding, s.user))
	mux.Handle("POST /graph", answer(s, s.rewinding, s.graph))
	mux.Handle("POST /trace", answer(s, s.rewinding, s.trace))
	mux.Handle("POST /record", answer(s, s.rewinding, s.record))
	mux.Handle("POST /dossier", answer(s, s.rewinding, s.dossier))
	mux.Handle("POST /detail", answer(s, s.rewinding, s.detail))
	s.http = http.Server{
		Handler:           mux,
		ReadHeaderTimeout: viewerTimeout,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    4 << 10,
		ConnState:         s.limitConnections,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	go func() { _ = s.http.Serve(s.listener) }() // it returns only after Close
}

func (s *Server) moment(ctx context.Context, q *question) (*query.Moment, error) {
	return s.run.Moment(ctx, q.Target)
}

func (s *Server) user(ctx context.Context, q *question) (*query.User, error) {
	return s.run.User(ctx, q.User, q.Target)
}

func (s *Server) graph(ctx context.Context, q *question) (*query.Graph, error) {
	return s.run.Graph(ctx, q.User, q.Target)
}

func (s *Server) trace(ctx context.Context, q *question) (*query.Trace, error) {
	return s.run.Trace(ctx, q.User, q.Hops, q.Target)
}

func (s *Server) record(ctx context.Context, q *question) (*query.Record, error) {
	return s.run.Record(ctx, q.Target.Line)
}

func (s *Server) dossier(ctx context.Context, q *question) (*query.Dossier, error) {
	return s.run.Dossier(ctx, q.User, q.Target)
}

func (s *Server) detail(ctx context.Context, q *question) ([]query.Point, error) {
	return s.run.Detail(ctx, q.From, q.Target)
}

func (s *Server) limitConnections(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		if s.connections.Add(1) > maxConnections {
			_ = conn.Close()
		}
	case http.StateClosed:
		s.connections.Add(-1)
	default:
	}
}

// Close removes the socket.
func (s *Server) Close() {
	_ = s.http.Close()
	_ = s.listener.Close()
}
