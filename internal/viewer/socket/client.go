package socket

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A Client is a [query.Run] in another process. It cannot change that run.
type Client struct {
	path, version string
	http          http.Client
	last          atomic.Pointer[query.View]
}

// A run must answer now and then even if nothing happens, or a viewer could not tell it from one that is frozen.
const (
	answerTimeout = 10 * time.Second // for a question that the run can answer at once
	heartbeat     = 3 * time.Second  // how long to wait for a change before asking for the view as it is
	retryEvery    = 500 * time.Millisecond
)

var errSilent = errors.New("it does not answer")

// Dial reaches the run that answers at a path. The version is this program's.
func Dial(ctx context.Context, path, version string) (*Client, error) {
	c := &Client{path: path, version: version}
	c.http.Transport = &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	}}
	ctx, cancel := context.WithTimeoutCause(ctx, answerTimeout, errSilent)
	defer cancel()
	u, err := ask[update](ctx, c, "view", &question{})
	if err != nil {
		return nil, err
	}
	c.last.Store(&u.View)
	return c, nil
}

// ask sends one question.
func ask[Answer any](ctx context.Context, c *Client, kind string, q *question) (*Answer, error) {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(q); err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://paygraph/"+kind, &body)
	if err != nil {
		return nil, err
	}
	request.Header.Set(protocolHeader, protocol)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, text.Cannot("reach", c.path, reasonOf(err))
	}
	defer func() { _ = response.Body.Close() }()
	if err := c.checkResponse(response); err != nil {
		return nil, err
	}
	found := new(Answer)
	if err := gob.NewDecoder(response.Body).Decode(found); err != nil {
		return nil, text.Cannot("reach", c.path, reasonOf(err))
	}
	_, _ = io.CopyN(io.Discard, response.Body, 1) // a connection is used again only if its body was read to the end
	return found, nil
}

// checkResponse returns an error unless a response is an answer in this program's protocol.
func (c *Client) checkResponse(response *http.Response) error {
	theirs := response.Header.Get(protocolHeader)
	switch {
	case theirs == "":
		return fmt.Errorf("what answers on %s is not paygraph", c.path)
	case theirs != protocol:
		return fmt.Errorf("paygraph %s on %s speaks protocol %s, and this paygraph %s speaks %s; "+
			"use the service's own binary", response.Header.Get(versionHeader), c.path, theirs, c.version, protocol)
	case response.StatusCode != http.StatusOK:
		said, _ := io.ReadAll(io.LimitReader(response.Body, 4<<10))
		return errors.New(strings.TrimSpace(string(said)))
	}
	return nil
}

// reasonOf words a failed request for a person.
func reasonOf(err error) error {
	switch {
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, fs.ErrNotExist):
		return errors.New("no paygraph is listening there")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return errors.New("it hung up")
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	return cause(err)
}

// Status implements [query.Present]. It is that of the last view.
func (c *Client) Status() *query.Status { return c.last.Load().Status }

// View implements [query.Run]. When the run cannot be reached it returns the last view again, marked as
// cut off, and the next call waits until the run is back. Only one goroutine may wait for views.
func (c *Client) View(ctx context.Context, listing query.Listing, after int64) (*query.View, error) {
	last := c.last.Load()
	q := question{Target: query.Target{Listing: listing}, Has: heldOf(last)}
	if after == 0 || last.Status.CutOff != "" {
		q.Has.Number = 0
	}
	for {
		u, err := c.askForView(ctx, &q)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			view := u.appliedTo(last)
			c.last.Store(view)
			return view, nil
		case errors.Is(err, errSilent) && q.Has.Number != 0:
			q.Has.Number = 0 // the run may just be quiet, so ask for the view as it is
		case err.Error() != last.Status.CutOff:
			cut := *last
			cut.Status = new(*last.Status)
			cut.Status.CutOff = err.Error()
			c.last.Store(&cut)
			return &cut, sleep(ctx, retryEvery/10)
		default:
			_ = sleep(ctx, retryEvery) // the next turn checks the context
		}
	}
}

// askForView asks once, and fails with errSilent if the run takes too long.
func (c *Client) askForView(ctx context.Context, q *question) (*update, error) {
	timeout := heartbeat
	if q.Has.Number == 0 {
		timeout = answerTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errSilent)
	defer cancel()
	return ask[update](ctx, c, "view", q)
}

// Moment implements [query.Past].
func (c *Client) Moment(ctx context.Context, target query.Target) (*query.Moment, error) {
	return ask[query.Moment](ctx, c, "moment", &question{Target: target})
}

// User implements [query.Run].
func (c *Client) User(ctx context.Context, name string, at query.Target) (*query.User, error) {
	return ask[query.User](ctx, c, "user", &question{Target: at, User: name})
}

// Graph implements [query.Run].
func (c *Client) Graph(ctx context.Context, user string, at query.Target) (*query.Graph, error) {
	return ask[query.Graph](ctx, c, "graph", &question{Target: at, User: user})
}

// Trace implements [query.Run].
func (c *Client) Trace(ctx context.Context, name string, hops int, at query.Target) (*query.Trace, error) {
	return ask[query.Trace](ctx, c, "trace", &question{Target: at, User: name, Hops: hops})
}

// Record implements [query.Run].
func (c *Client) Record(ctx context.Context, line int64) (*query.Record, error) {
	return ask[query.Record](ctx, c, "record", &question{Target: query.Target{Line: line}})
}

// Dossier implements [query.Run].
func (c *Client) Dossier(ctx context.Context, name string, at query.Target) (*query.Dossier, error) {
	return ask[query.Dossier](ctx, c, "dossier", &question{Target: at, User: name})
}

// Detail implements [query.Run].
func (c *Client) Detail(ctx context.Context, from engine.Time, to query.Target) ([]query.Point, error) {
	points, err := ask[[]query.Point](ctx, c, "detail", &question{Target: to, From: from})
	if err != nil {
		return nil, err
	}
	return *points, nil
}

// Play implements [query.Run], and does nothing.
func (*Client) Play(query.Action) {}
