package pipeline

import "runtime/debug"

// trim gives memory back after a burst has left the window. The engine lets go of its
// large tables, but a pipeline that allocates nothing would never collect them.
func (p *Pipeline) trim() {
	const worthIt = 100_000
	edges := p.status.Edges
	p.peakEdges = max(p.peakEdges, edges)
	if p.peakEdges <= worthIt || edges >= p.peakEdges/16 {
		return
	}
	p.peakEdges = edges
	if p.keeper != nil {
		p.keeper.graph = nil
	}
	go debug.FreeOSMemory()
}
