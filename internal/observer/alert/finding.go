package alert

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A rule such as "finding cycle,ring" is about events, and not about a figure. It raises an alert for each finding,
// and none of those is ever resolved.

// findingMetric is the [Alert.Metric] of such an alert.
const findingMetric = "finding"

var findingForm = regexp.MustCompile(`^findings?(?: ([^<>=!]+))?$`)

// parseKinds reads what follows the word "finding". No kinds stand for all.
func (r *Rule) parseKinds(list string) error {
	r.Figure = query.Findings
	r.EachFinding = true
	names := strings.FieldsFunc(list, func(c rune) bool { return c == ',' || c == ' ' })
	for _, name := range names {
		kind := query.Kind(strings.ReplaceAll(name, "_", "-"))
		if !slices.Contains(query.Kinds[:], kind) {
			return fmt.Errorf("finding takes only kinds, and %q is none of %s", name, patterns.Names())
		}
		r.Kinds = append(r.Kinds, kind)
	}
	return nil
}

// raiseFindings raises an alert for each new finding, under each rule that takes its kind.
func (w *Watcher) raiseFindings() {
	for _, found := range w.found {
		for _, r := range w.findingRules {
			if len(r.Kinds) > 0 && !slices.Contains(r.Kinds, found.Kind) {
				continue
			}
			a := Alert{
				State:  Firing,
				Rule:   r.Text,
				Metric: findingMetric,
				Value:  1,
				Clock:  found.Clock,
				Since:  found.Clock,
				Line:   found.Line,
				Place:  found.Place,
			}
			a.setFinding(found)
			w.notify(a)
		}
	}
	w.found = nil
}

// setFinding makes a finding the cause of an alert.
func (a *Alert) setFinding(found *query.Finding) {
	a.Cause = string(found.Kind) + ": " + found.Summary
	a.User = found.User
	a.Finding = bytes.TrimSpace(text.JSON(found, ""))
}
