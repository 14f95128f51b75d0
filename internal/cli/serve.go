package cli

import (
	"paygraph/internal/cli/run"
	"paygraph/internal/observer/history"
	"paygraph/internal/text"
	"paygraph/internal/viewer/metrics"
	"paygraph/internal/viewer/socket"
)

// A server has taken its address, and answers for a run once it is started.
type server struct {
	start    func(*run.Run)
	close    func()
	greeting string // tells the user where to find it
}

// open opens the run, and serves its metrics and its socket until done is called.
// The addresses are taken first, so that an address in use leaves every file untouched.
func (r *rootFlags) open() (opened *run.Run, done func(), err error) {
	servers, err := r.takeAddresses()
	if err != nil {
		return nil, nil, err
	}
	if r.listen != "" || !r.headless {
		r.config.View = &run.ViewOptions{History: history.DefaultLimits, Speed: r.speed}
	}
	opened, err = run.Open(r.config)
	if err != nil {
		closeServers(servers)
		return nil, nil, err
	}
	for _, s := range servers {
		s.start(opened)
		if r.config.Report != nil && !r.quiet {
			r.config.Report(s.greeting)
		}
	}
	return opened, func() { closeServers(servers) }, nil
}

// takeAddresses returns the servers that the flags ask for. If one address cannot be had, it keeps none.
func (r *rootFlags) takeAddresses() ([]server, error) {
	var servers []server
	if r.metricsAddr != "" {
		s, err := metrics.Listen(r.metricsAddr)
		if err != nil {
			return nil, err
		}
		servers = append(servers, server{
			start:    func(opened *run.Run) { s.Serve(opened) },
			close:    s.Close,
			greeting: "serving metrics on http://" + s.Addr() + "/metrics",
		})
	}
	if r.listen != "" {
		s, err := socket.Listen(r.listen, buildVersion())
		if err != nil {
			closeServers(servers)
			return nil, err
		}
		servers = append(servers, server{
			start:    func(opened *run.Run) { s.Serve(opened.Queries()) },
			close:    s.Close,
			greeting: "to watch, run: paygraph attach " + text.ShellWord(r.listen),
		})
	}
	return servers, nil
}

func closeServers(servers []server) {
	for _, s := range servers {
		s.close()
	}
}
