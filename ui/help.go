package ui

import "github.com/charmbracelet/bubbles/key"

// helpPage lists the keys and the chart's signs.
type helpPage struct{}

func (helpPage) content(*scene, size) content {
	c := content{title: "Keys"}
	c.columns = []column{{ink: faint, yields: 1}, {ink: bold}, {elastic: 30}}
	section := func(heading string, keys ...key.Binding) {
		for _, k := range keys {
			c.rows = append(c.rows, row{cells: []string{heading, k.Help().Key, k.Help().Desc}})
			heading = ""
		}
	}
	section("Time", keyPause, keySecond, keyLeap, keyMove, keyGreatest, keyGo, keyLive, keyZoom, keyMetric)
	section("Panels", keyPanel, keyNumber, keyFull, keyScroll, keyOpen, keySort, keyFind, keyCopy, keyBack)
	section("Money", keyTrace, keyHops, keyPayments)
	section("Replay", keySpeed, keyStep)
	section("Other", keyExport, keyHelp, keySuspend, keyQuit)
	section("Chart",
		bind(string(spikeSign), "the lowest and highest value in a column"),
		bind(string(gapSign), "a gap: a far longer pause than this feed usually has"),
		bind(string(rotationSign)+" "+string(changeSign), "a rotation; a change of flags"),
		bind(string(firedSign)+" "+string(resolvedSign), "an alert fired, or resolved"))
	section("Trace", bind(flagSign, "a finding in the window names this account"))
	return c
}
