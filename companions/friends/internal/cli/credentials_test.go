package cli_test

import (
	"os"
	"strings"
	"testing"
)

// TLS and the logins of Kafka and Cassandra are tested in e2e, on real servers.

func TestAPasswordInAnAddressIsRefusedAndNotShown(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"serve --store f.db --redis redis://:hunter2@127.0.0.1:0":            "$FRIENDS_REDIS_PASSWORD",
		"serve --store f.db --redis redis://:hunter2/x@127.0.0.1:0":          "--redis-password-file",
		"serve --store f.db --redis redis://:1/hunter2@127.0.0.1:0":          "--redis-password-file",
		"serve --store f.db --redis redis://me:hunter2":                      "want redis://",
		"serve --store cql://me:hunter2@127.0.0.1:0/k":                       "--cql-password-file",
		"load --kafka me:hunter2@127.0.0.1:0 --redis redis://127.0.0.1:0 - ": "--kafka-password-file",
	} {
		if r := expect(t, line, 2, want); strings.Contains(r.stderr, "hunter2") {
			t.Errorf("friends %s shows the password:\n%s", line, r.stderr)
		}
	}
}

func TestAPasswordComesFromAFileOrTheEnvironment(t *testing.T) {
	const password = " a/b@c:d#e "
	s := newEmptyStream(t)
	s.redis.RequireAuth(password)
	load := "load --people people.jsonl" + s.kafkaFlag + s.redisFlag
	expect(t, load, 1, "NOAUTH")

	t.Setenv("FRIENDS_REDIS_PASSWORD", password)
	expect(t, load, 0)

	t.Setenv("FRIENDS_REDIS_PASSWORD", "a file comes first")
	for _, saved := range []string{password, password + "\n", "\ufeff" + password + "\r\n\r\n"} {
		must(t, os.WriteFile("secret", []byte(saved), 0o600))
		expect(t, load+" --redis-password-file secret", 0)
	}
	for _, saved := range []string{"\n", "me\n" + password} {
		must(t, os.WriteFile("secret", []byte(saved), 0o600))
		expect(t, load+" --redis-password-file secret", 1, "secret: want a password, on one line")
	}

	server, _ := serve(t, "--store format-1/friends.sqlite"+s.redisFlag)
	contains(t, server.log.String(), "WRONGPASS")
}

func TestHalfALoginIsWrongUsage(t *testing.T) {
	const load = "load --kafka 127.0.0.1:0 --redis redis://127.0.0.1:0 - "
	t.Setenv("FRIENDS_KAFKA_PASSWORD", "")
	expect(t, load+"--kafka-user me", 2, "needs a password")
	expect(t, load+"--kafka-cert c.pem", 2, "kafka-key")
	expect(t, load+"--kafka-sasl gssapi", 2, "plain, scram-sha-256, scram-sha-512")
	t.Setenv("FRIENDS_KAFKA_PASSWORD", "x")
	expect(t, load, 2, "needs --kafka-user")
}
