package e2e

import (
	"crypto/tls"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	gocql "github.com/apache/cassandra-gocql-driver/v2"
)

// password has what would break a URL.
const password = "s3cret/with@signs:#1"

// These flags reach the servers of ./guarded. DIR is their folder.
const (
	saslKafka = " --kafka 127.0.0.1:21192 --kafka-ca DIR/ca.crt --kafka-user friends --kafka-password-file DIR/password"
	certKafka = " --kafka 127.0.0.1:21194 --kafka-ca DIR/ca.crt --kafka-cert DIR/client.crt --kafka-key DIR/client.key"

	guardedRedis = " --redis rediss://127.0.0.1:21479 --redis-ca DIR/ca.crt" +
		" --redis-cert DIR/client.crt --redis-key DIR/client.key --redis-user friends"
	guardedCQL = " --store cql://127.0.0.1:21142/friends --cql-ca DIR/ca.crt" +
		" --cql-cert DIR/client.crt --cql-key DIR/client.key --cql-user friends --cql-password-file DIR/password"
)

// guarded is the folder of servers that want TLS and a login.
type guarded string

func startGuarded(t *testing.T) guarded {
	setting(t, "FRIENDS_TEST_SERVERS")
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(password+"\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "wrong"), []byte("not-"+password), 0o600))
	t.Setenv("FRIENDS_REDIS_PASSWORD", password)
	t.Cleanup(func() { must(t, exec.Command("./guarded", "stop", dir).Run()) })
	run(t, "./guarded", "start", dir)

	cluster := gocql.NewCluster("127.0.0.1:21142")
	cluster.ProtoVersion = 4
	cluster.Timeout = patience
	cluster.Authenticator = gocql.PasswordAuthenticator{Username: "cassandra", Password: "cassandra"}
	cluster.SslOpts = &gocql.SslOptions{
		Config:   new(tls.Config),
		CaPath:   filepath.Join(dir, "ca.crt"),
		CertPath: filepath.Join(dir, "client.crt"),
		KeyPath:  filepath.Join(dir, "client.key"),
	}
	eventually(t, "Cassandra has made its superuser, who has made our user", func() bool {
		session, err := cluster.CreateSession()
		if err != nil {
			return false
		}
		defer session.Close()
		must(t, session.Query(`CREATE ROLE friends WITH LOGIN = true AND PASSWORD = '`+password+`'`).Exec())
		return true
	})
	return guarded(dir)
}

// args splits a command line at its spaces. Of two values for a flag, the later counts.
func (g guarded) args(line string) []string {
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.Replace(args[i], "DIR", string(g), 1)
	}
	return args
}

func TestTLSAndLogins(t *testing.T) {
	g := startGuarded(t)
	const (
		load  = "load --people " + samplePeople + " " + sampleMeetings + guardedRedis
		erase = "erase 4" + guardedCQL + guardedRedis
	)

	for _, kafka := range []string{
		saslKafka,
		saslKafka + " --kafka-sasl scram-sha-256",
		saslKafka + " --kafka-sasl plain",
		certKafka,
	} {
		run(t, binary(t), g.args(load+kafka)...)
	}
	processor := start(t, binary(t), g.args("process --metrics 127.0.0.1:0"+saslKafka+guardedCQL+guardedRedis)...)
	processor.awaitMetric("friends_meetings_stored_total", 16)
	server := start(t, binary(t), g.args("serve --listen 127.0.0.1:0 --timeout 1m"+guardedCQL+guardedRedis)...)
	checkSampleAnswers(t, server.address())
	run(t, binary(t), g.args(erase)...)
	run(t, binary(t), g.args("load --dead-letters"+saslKafka+guardedRedis)...)
	if strings.Contains(processor.log()+server.log(), password) {
		t.Error("a log shows the password")
	}

	const untrusted = "certificate signed by unknown authority"
	for name, c := range map[string]struct{ line, want string }{
		"Kafka, wrong password":     {load + saslKafka + " --kafka-password-file DIR/wrong", "AUTHENTICATION_FAILED"},
		"Kafka, wrong authority":    {load + saslKafka + " --kafka-ca DIR/stranger.crt", untrusted},
		"Kafka, system authorities": {load + saslKafka + " --kafka-tls --kafka-ca=", untrusted},
		"CQL, wrong password":       {erase + " --cql-password-file DIR/wrong", "password are incorrect"},
		"CQL, wrong authority":      {erase + " --cql-ca DIR/stranger.crt", untrusted},
		"CQL, no login":             {erase + " --cql-user= --cql-password-file=", "authentication required"},
		"Redis, wrong password":     {erase + " --redis-password-file DIR/wrong", "WRONGPASS"},
		"Redis, wrong authority":    {erase + " --redis-ca DIR/stranger.crt", untrusted},
		"Redis, wrong name":         {erase + " --redis rediss://localhost:21479", "certificate is not valid for"},
	} {
		t.Run(name, func(t *testing.T) {
			output := runToFailure(t, binary(t), g.args(c.line)...)
			contains(t, output, c.want)
			if strings.Contains(output, password) {
				t.Errorf("it shows the password:\n%s", output)
			}
		})
	}
}
