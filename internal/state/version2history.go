package state

import "encoding/json"

// An oldCheckpoint is one in the history of a file of version 2.
type oldCheckpoint struct {
	oldFeed
	oldMonitor
	checkpointFigures
	Graph []byte `json:"graph"`
}

type checkpointFigures struct {
	Users  int    `json:"users"`
	Edges  int    `json:"edges"`
	Median uint32 `json:"median"`
	Bytes  int64  `json:"bytes"`
	Next   uint32 `json:"next"`
	Kept   bool   `json:"kept"`
}

// historySection makes the section "history", in which each checkpoint is a packed state of its own.
func (old *version2) historySection() Encoded {
	type checkpoint struct {
		checkpointFigures
		Sections Packed `json:"sections"`
	}
	type history struct {
		Bytes       int64        `json:"bytes"`
		Checkpoints []checkpoint `json:"checkpoints"`
	}
	h := history{Bytes: old.History.Bytes}
	for _, c := range old.History.Checkpoints {
		completeMoves(c.Causes, old.Causes)
		completeFindings(c.Patterns, old.Patterns)
		sections := append(c.monitorSections(c.Graph, nil, old.Series.start()), c.feedSection(c.Graph))
		h.Checkpoints = append(h.Checkpoints, checkpoint{c.checkpointFigures, sections.Pack()})
	}
	return migrated("history", h)
}

// completeMoves gives a checkpoint, which had only its two newest moves, the earlier ones that the state still has.
func completeMoves(then, now oldObject) {
	type move struct {
		First int64 `json:"first"`
		At    int64 `json:"at"`
	}
	own := member[[]move](then, "moves")
	if len(own) == 0 {
		return
	}
	endedBefore := func(list string, t int64) (moves []json.RawMessage) {
		whole := member[[]json.RawMessage](now, list)
		for i, m := range member[[]move](now, list) {
			if m.At < t {
				moves = append(moves, whole[i])
			}
		}
		return moves
	}
	newest, oldest := own[0], own[len(own)-1]
	then["moves"] = JSON(append(member[[]json.RawMessage](then, "moves"), endedBefore("moves", oldest.First)...))()
	then["greatest"] = JSON(endedBefore("greatest", newest.First))()
}

// completeFindings gives a checkpoint, which had none, those of its findings that the state still has.
func completeFindings(then, now oldObject) {
	if then == nil {
		return
	}
	total := func(patterns oldObject) (n int) {
		for _, ofOneKind := range member[[]int](patterns, "found") {
			n += ofOneKind
		}
		return n
	}
	findings := member[[]json.RawMessage](now, "findings")
	foundSince := max(0, total(now)-total(then))
	then["findings"] = JSON(findings[:max(0, len(findings)-foundSince)])()
}
