package cli

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"paygraph/internal/inspect"
	"paygraph/internal/output"
)

// writeConfig writes a --config file with the flags that inspect proposes.
func writeConfig(path string, proposal inspect.Settings) error {
	config, err := configFile(slices.Concat(proposal.InputFlags(), proposal.RuleFlags()))
	if err != nil {
		return err
	}
	return output.WriteAll(path, config)
}

// configFile returns the text of a --config file that sets some flags.
func configFile(flags []inspect.Flag) ([]byte, error) {
	var b bytes.Buffer
	var repeated []string // the values of a flag so far
	for i, f := range flags {
		if !utf8.ValidString(f.Value) {
			return nil, fmt.Errorf("the value of --%s is not UTF-8, which TOML must be; add --encoding", f.Name)
		}
		if f.Value == "" {
			b.WriteString(f.Name + " = true\n")
			continue
		}
		repeated = append(repeated, f.Value)
		if i+1 < len(flags) && flags[i+1].Name == f.Name {
			continue
		}
		if err := writeSetting(&b, f.Name, repeated); err != nil {
			return nil, err
		}
		repeated = nil
	}
	return b.Bytes(), nil
}

// writeSetting writes a flag's value, or the list of them if it is repeated.
func writeSetting(b *bytes.Buffer, name string, values []string) error {
	if len(values) == 1 {
		return toml.NewEncoder(b).Encode(map[string]string{name: values[0]})
	}
	return toml.NewEncoder(b).Encode(map[string][]string{name: values})
}
