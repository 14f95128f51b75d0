package socket

import (
	"context"
	"encoding/gob"
	"io"
	"net/http"
	"slices"
	"time"

	"paygraph/internal/panics"
)

// An answerFunc finds the answer to one kind of question.
type answerFunc[Answer any] func(context.Context, *question) (Answer, error)

// safely calls f, and returns a panic as an error, so that a question cannot end the run.
func (f answerFunc[Answer]) safely(ctx context.Context, q *question) (_ Answer, err error) {
	defer panics.Recover(&err)
	return f(ctx, q)
}

// answer returns the handler of one kind of question. If t is not nil, it holds that turn until the answer is sent.
func answer[Answer any](s *Server, t turn, find answerFunc[Answer]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(protocolHeader, protocol)
		w.Header().Set(versionHeader, s.version)
		q, ok := readQuestion(w, r)
		if !ok {
			http.Error(w, "the question is not one of this version", http.StatusBadRequest)
			return
		}
		if t != nil {
			if !t.take(r.Context()) {
				return
			}
			defer s.releaseAfterRest(t, time.Now())
		}
		found, err := find.safely(r.Context(), q)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		_ = gob.NewEncoder(deadlineWriter{w}).Encode(found) // a viewer who gets half of it asks again
	}
}

// readQuestion reads the body of a request, and reports whether it is a question in this protocol.
func readQuestion(w http.ResponseWriter, r *http.Request) (*question, bool) {
	deadlines := http.NewResponseController(w) // a Unix socket has them, so setting one cannot fail
	_ = deadlines.SetReadDeadline(time.Now().Add(viewerTimeout))
	if r.Header.Get(protocolHeader) != protocol {
		return nil, false
	}
	var q question
	if err := gob.NewDecoder(io.LimitReader(r.Body, maxQuestionSize)).Decode(&q); err != nil {
		return nil, false
	}
	_, _ = io.CopyN(io.Discard, r.Body, 1) // the server notices a viewer who leaves only once the body is read
	_ = deadlines.SetReadDeadline(time.Time{})
	return &q, true
}

// A turn is a lock whose wait can be cancelled.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

// take waits for the turn, and reports whether it came before the context ended.
func (t turn) take(ctx context.Context) bool {
	select {
	case t <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (t turn) release() { <-t }

// releaseAfterRest gives back a turn that began at some time. While the run is catching up
// it does so only after a rest, since a rewind takes the processors that the run needs.
func (s *Server) releaseAfterRest(t turn, began time.Time) {
	if !s.run.Status().CatchingUp {
		t.release()
		return
	}
	time.AfterFunc(min(longestRest, restFactor*time.Since(began)), t.release)
}

// A deadlineWriter gives up on a viewer who has stopped reading.
type deadlineWriter struct{ http.ResponseWriter }

func (w deadlineWriter) Write(p []byte) (written int, err error) {
	deadlines := http.NewResponseController(w.ResponseWriter) // a Unix socket has them, so setting one cannot fail
	for piece := range slices.Chunk(p, 1<<20) {
		_ = deadlines.SetWriteDeadline(time.Now().Add(viewerTimeout))
		n, err := w.ResponseWriter.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
