package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"friends/internal/rules"
	"friends/internal/store"
	"friends/internal/store/sqlite"
)

func eraseCommand() *cobra.Command {
	var from storeFlags
	cmd := &cobra.Command{
		Use:   "erase --store STORE [--redis URL] USER...",
		Short: "Remove users and their meetings for good",
		Long: `Remove users, their meetings, and their place in every list of friends. It cannot be undone:
the stores keep the ids, and leave them out of all that is loaded or replayed later.
Processors and servers may go on running. If it fails, run it again.`,
		Example: "  friends erase --store friends.db 2\n" +
			"  friends erase --store cql://127.0.0.1/friends --redis redis://127.0.0.1 2",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return erase(cmd, from, args) },
	}
	from.add(cmd)
	return cmd
}

func erase(cmd *cobra.Command, from storeFlags, args []string) (err error) {
	ctx := cmd.Context()
	users, err := parseUsers(args)
	if err != nil {
		return err
	}
	s, err := from.open(ctx, erasing, newLog(cmd))
	if err != nil {
		return err
	}
	defer closeInto(&err, s)

	erasedBefore, err := s.people.Erased(ctx, users)
	if err != nil {
		return err
	}
	// A record that cannot be read must not stand in the way of erasing it.
	people, unreadable := s.people.People(ctx, users)
	if err := s.erase(ctx, users); err != nil {
		return fmt.Errorf("the erasure is not complete, so run it again: %w", err)
	}

	for _, user := range users {
		_, known := people[user]
		switch {
		case erasedBefore[user]:
			cmd.PrintErrf("erased user %d, as before\n", user)
		case known || unreadable != nil:
			cmd.PrintErrf("erased user %d\n", user)
		default:
			cmd.PrintErrf("erased user %d, who was not among the people\n", user)
		}
	}
	if from.redis.url != "" {
		cmd.PrintErrln("Kafka cannot delete single records, so theirs stay in its topics. Processors pass over them.")
	}
	return nil
}

// erase begins with the people, since no answer names a user who is not among them.
func (s *stores) erase(ctx context.Context, users []rules.UserID) error {
	for _, eraser := range slices.Compact([]store.Eraser{s.people, s.meetings}) { // One file may be both.
		if err := eraser.Erase(ctx, users); err != nil {
			return err
		}
	}
	if file, ok := s.meetings.(*sqlite.Store); ok {
		return file.Compact(ctx)
	}
	return nil
}
