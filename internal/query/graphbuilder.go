package query

import (
	"cmp"
	"slices"
	"strings"

	"paygraph/internal/hashtable"
)

// A GraphBuilder collects flows. It numbers the users, so that it has to sort each name only once.
// The zero value is an empty one.
type GraphBuilder struct {
	users     []numberedUser
	userIndex hashtable.Table[uint32]
	pairs     []numberedPair
	pairIndex hashtable.Table[uint32]
	flows     [][]Flow // of the pairs, without their names. They are in blocks, so that none is ever moved.
}

const flowsInABlock = 256

type numberedUser struct {
	name   string
	number uint32
}

type numberedPair struct {
	actor, target uint32
	number        uint32
}

// Flow returns that of one user to another, for the caller to add a payment to.
func (b *GraphBuilder) Flow(actor, target []byte) *Flow {
	actorHash, targetHash := hashtable.Hash(actor), hashtable.Hash(target)
	pair := numberedPair{b.number(actor, actorHash), b.number(target, targetHash), uint32(len(b.pairs))}
	hash := 3*actorHash + targetHash
	for n := range b.pairIndex.With(hash) {
		if b.pairs[n].actor == pair.actor && b.pairs[n].target == pair.target {
			return b.flow(n)
		}
	}
	b.pairIndex.Add(hash, pair.number)
	b.pairs = append(b.pairs, pair)
	if pair.number%flowsInABlock == 0 {
		b.flows = append(b.flows, make([]Flow, flowsInABlock))
	}
	return b.flow(pair.number)
}

func (b *GraphBuilder) flow(n uint32) *Flow { return &b.flows[n/flowsInABlock][n%flowsInABlock] }

// number returns that of a user, which is new if the name is.
func (b *GraphBuilder) number(name []byte, hash uint32) uint32 {
	for n := range b.userIndex.With(hash) {
		if b.users[n].name == string(name) {
			return n
		}
	}
	n := uint32(len(b.users))
	b.userIndex.Add(hash, n)
	b.users = append(b.users, numberedUser{string(name), n})
	return n
}

// IsEmpty reports whether it has no flow.
func (b *GraphBuilder) IsEmpty() bool { return len(b.pairs) == 0 }

// Graph returns one with the users and the flows, and empties the builder.
func (b *GraphBuilder) Graph() *Graph {
	users, ranks := b.sortUsers()
	for i, p := range b.pairs {
		b.pairs[i].actor = ranks[p.actor]
		b.pairs[i].target = ranks[p.target]
	}
	slices.SortFunc(b.pairs, func(p, q numberedPair) int {
		if p.actor != q.actor {
			return cmp.Compare(p.actor, q.actor)
		}
		return cmp.Compare(p.target, q.target)
	})
	flows := make([]Flow, len(b.pairs))
	for i, p := range b.pairs {
		flows[i] = *b.flow(p.number)
		flows[i].Actor = users[p.actor]
		flows[i].Target = users[p.target]
	}
	*b = GraphBuilder{}
	return &Graph{Users: users, Flows: flows}
}

// sortUsers returns the names in order, and where each user's number is among them.
func (b *GraphBuilder) sortUsers() (names []string, ranks []uint32) {
	slices.SortFunc(b.users, func(a, b numberedUser) int { return strings.Compare(a.name, b.name) })
	names = make([]string, len(b.users))
	ranks = make([]uint32, len(b.users))
	for rank, user := range b.users {
		names[rank] = strings.Clone(user.name) // so that they lie in memory in the order in which they are read
		ranks[user.number] = uint32(rank)
	}
	return names, ranks
}
