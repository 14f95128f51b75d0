// Package zones finds the time zone of a point, from borders that are built into the program.
package zones

import (
	"fmt"
	"math"
	"sync"
	"time"
	_ "time/tzdata" // for machines with no zone files

	"github.com/ringsaturn/tzf"

	"friends/internal/rules"
)

// A Map knows the zone of every point. It is safe for concurrent use.
type Map struct {
	borders tzf.F
	zones   map[string]*time.Location
}

// Load unpacks the borders, which takes a moment. Later calls return the same map.
var Load = sync.OnceValues(func() (*Map, error) {
	borders, err := tzf.NewDefaultFinder()
	if err != nil {
		return nil, fmt.Errorf("load the time zone borders: %w", err)
	}
	m := &Map{borders: borders, zones: make(map[string]*time.Location)}
	for _, name := range borders.TimezoneNames() {
		m.zones[name], err = time.LoadLocation(name)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
})

// At returns the zone of a point. One in a gap between the borders gets the zone that a ship would keep.
func (m *Map) At(p rules.Point) *time.Location {
	if zone, ok := m.zones[m.borders.GetTimezoneName(p.Lng, p.Lat)]; ok {
		return zone
	}
	return time.FixedZone("", int(math.Round(p.Lng/15))*rules.Hour)
}
