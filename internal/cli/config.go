package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"

	"paygraph/internal/cli/run"
	"paygraph/internal/feed"
	"paygraph/internal/inspect"
	"paygraph/internal/text"
)

const (
	configFlag = "config"
	inputsKey  = "inputs" // of the file; it stands for the arguments
)

// applyConfig sets the flags that are in the --config file and not on the command line. It puts the
// file's inputs in a configuration, for a command that has no arguments.
//
// The file is written for the main command. Another command takes only the flags that describe the feed,
// and the alert rules, because a flag such as --output means something else to it.
func applyConfig(cmd *cobra.Command, c *run.Config) error {
	config := cmd.Flags().Lookup(configFlag)
	if !config.Changed {
		return nil
	}
	path := config.Value.String()
	data, err := os.ReadFile(path)
	if err != nil {
		return failed(text.Cannot("read", path, err))
	}
	var file map[string]toml.Primitive
	meta, err := toml.Decode(string(data), &file)
	if err != nil {
		return fmt.Errorf("--config %s: %w", path, err)
	}
	for _, key := range meta.Keys() {
		if key[0] == inputsKey {
			c.Inputs, err = inputsIn(&meta, file[inputsKey])
		} else {
			err = applySetting(cmd, &meta, key[0], file[key[0]])
		}
		if err != nil {
			return fmt.Errorf("--config %s: %w", path, err)
		}
	}
	return nil
}

func inputsIn(meta *toml.MetaData, value toml.Primitive) ([]string, error) {
	inputs, err := flagTexts(meta, inputsKey, value)
	if err != nil {
		return nil, err
	}
	return inputs, files(1, feed.MaxInputs, "one input or more")(nil, inputs)
}

// inputsOrConfig accepts the arguments of a command that needs an input, which --config may name.
func inputsOrConfig(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && cmd.Flags().Changed(configFlag) {
		return nil
	}
	return files(1, feed.MaxInputs, "one input or more")(cmd, args)
}

func applySetting(cmd *cobra.Command, meta *toml.MetaData, key string, value toml.Primitive) error {
	name := strings.ReplaceAll(key, "_", "-")
	known := cmd.Root().Flags().Lookup(name)
	if known == nil || known.Annotations[groupKey] == nil || name == configFlag {
		return fmt.Errorf("%s is no flag that a file can set; "+
			"the keys are inputs, and the long names in paygraph --help without their dashes in front", text.Quote(key))
	}
	shared := describesFeed(known.Annotations[groupKey][0]) || name == "alert"
	applies := (shared || !cmd.HasParent()) && cmd.Flags().Lookup(name) != nil
	isOverridden := cmd.Flags().Changed(name) && name != "where" // all conditions must hold, wherever they stand
	if !applies || isOverridden {
		return nil
	}
	texts, err := flagTexts(meta, key, value)
	if err != nil {
		return err
	}
	for _, text := range texts {
		if err := cmd.Flags().Set(name, text); err != nil {
			return err
		}
	}
	return nil
}

// flagTexts returns a value of the file as it would be typed. A list is a flag that is repeated.
func flagTexts(meta *toml.MetaData, key string, value toml.Primitive) ([]string, error) {
	switch meta.Type(key) {
	case "String":
		return flagText[string](meta, value)
	case "Bool":
		return flagText[bool](meta, value)
	case "Integer":
		return flagText[int64](meta, value)
	case "Float":
		return flagText[float64](meta, value)
	}
	var list []string
	if meta.PrimitiveDecode(value, &list) != nil {
		return nil, fmt.Errorf("%s must be a string, a number, true, false or a list of strings", key)
	}
	return list, nil
}

func flagText[T string | bool | int64 | float64](meta *toml.MetaData, value toml.Primitive) ([]string, error) {
	var v T
	err := meta.PrimitiveDecode(value, &v)
	return []string{fmt.Sprint(v)}, err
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
