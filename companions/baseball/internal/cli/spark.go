package cli

import (
	"context"
	"errors"
	"os"

	"baseball/internal/spark"
)

// A sparkSession is a session, with its server if that was started for it.
type sparkSession struct {
	*spark.Session
	local *spark.Local
}

func (s sparkSession) Close() {
	s.Session.Close()
	if s.local != nil {
		s.local.Stop()
	}
}

func parseSpark(text string) (opener[sparkSession], error) {
	if text == "" {
		return openLocalSpark, nil
	}
	address, err := spark.ParseAddress(text)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) (sparkSession, error) {
		session, err := spark.Connect(ctx, address)
		return sparkSession{Session: session}, err
	}, nil
}

func openLocalSpark(ctx context.Context) (sparkSession, error) {
	home := os.Getenv("SPARK_HOME")
	if home == "" {
		const advice = "set it (scripts/install-spark prints a value), or give --spark"
		return sparkSession{}, errors.New("SPARK_HOME is not set; " + advice)
	}
	local, err := spark.StartLocal(ctx, home)
	if err != nil {
		return sparkSession{}, err
	}
	session, err := spark.Connect(ctx, local.Address)
	if err != nil {
		local.Stop()
		return sparkSession{}, err
	}
	return sparkSession{Session: session, local: local}, nil
}
