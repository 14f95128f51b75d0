package redis_test

import (
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"

	"friends/internal/auth"
	"friends/internal/rules"
	"friends/internal/store/redis"
)

// The conformance test runs in e2e, on a real Redis.

func TestADamagedRecordIsAnErrorNotAnUnknownPerson(t *testing.T) {
	server := miniredis.RunT(t)
	if err := server.Set("person:7", "\xff"); err != nil {
		t.Fatal(err)
	}
	s, err := redis.Open("redis://"+server.Addr(), auth.Credentials{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	if _, err := s.People(t.Context(), []rules.UserID{7}); err == nil || !strings.Contains(err.Error(), "person 7") {
		t.Errorf("got %v, want an error that names the person", err)
	}
}
