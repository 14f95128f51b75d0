package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"

	"paygraph/internal/cli/run"
	"paygraph/internal/feed"
	"paygraph/internal/text"
)

const (
	configFlag = "config"
	inputsKey  = "inputs" // of the file; it stands for the arguments
)

// fromConfigKey annotates a flag that the file has set, and the command line has not.
const fromConfigKey = "from-config"

// writtenFiles are the flags that name a file of the main command. No other command may take those for inputs.
var writtenFiles = []string{"output", "rejects", "snapshots", "findings", "alerts", "state"}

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
			err = applySetting(cmd, c, &meta, key[0], file[key[0]])
		}
		if err != nil {
			return fmt.Errorf("--config %s: %w", path, err)
		}
	}
	return nil
}

var oneInputOrMore = files(1, feed.MaxInputs, "one input or more")

func inputsIn(meta *toml.MetaData, value toml.Primitive) ([]string, error) {
	inputs, err := flagTexts(meta, inputsKey, value)
	if err != nil {
		return nil, err
	}
	return inputs, oneInputOrMore(nil, inputs)
}

// inputsOrConfig accepts the arguments of a command that needs an input, which --config may name.
func inputsOrConfig(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && cmd.Flags().Changed(configFlag) {
		return nil
	}
	return oneInputOrMore(cmd, args)
}

func applySetting(cmd *cobra.Command, c *run.Config, meta *toml.MetaData, key string, value toml.Primitive) error {
	name := strings.ReplaceAll(key, "_", "-")
	known := cmd.Root().Flags().Lookup(name)
	if known == nil || known.Annotations[groupKey] == nil || name == configFlag {
		return fmt.Errorf("%s is no flag that a file can set; "+
			"the keys are inputs, and the long names in paygraph --help without their dashes in front", text.Quote(key))
	}
	texts, err := flagTexts(meta, key, value)
	if err != nil {
		return err
	}
	if cmd.HasParent() && slices.Contains(writtenFiles, name) {
		c.OtherFiles = append(c.OtherFiles, texts...)
	}
	shared := describesFeed(known.Annotations[groupKey][0]) || name == "alert"
	flag := cmd.Flags().Lookup(name)
	applies := (shared || !cmd.HasParent()) && flag != nil
	if !applies || flag.Changed && name != "where" { // all conditions must hold, wherever they stand
		return nil
	}
	if !flag.Changed {
		_ = cmd.Flags().SetAnnotation(name, fromConfigKey, []string{}) // the flag exists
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
