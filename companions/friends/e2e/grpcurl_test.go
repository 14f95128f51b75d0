package e2e

import (
	"os/exec"
	"strings"
	"testing"
)

// TestGrpcurl asks with a client that knows nothing of ours but what reflection, or the .proto files, tell it.
func TestGrpcurl(t *testing.T) {
	if _, err := exec.LookPath("grpcurl"); err != nil {
		t.Skip(err)
	}
	server := serveSample(t)
	address := server.address()

	const (
		ask     = "friends.v1.FriendsService/Ask"
		health  = "grpc.health.v1.Health/Check"
		proto   = "friends/v1/service.proto"
		request = `{"user": 1, "at": "2017-11-20T00:00:00Z"}`
		crush   = `"crush":{"id":"2","seconds":"156600","nights":["2017-11-14","2017-11-17","2017-11-18"]}`
	)
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{address, "list"}, "friends.v1.FriendsService"},
		{[]string{"-d", request, address, ask}, crush},
		{[]string{"-import-path", "../proto", "-proto", proto, "-d", request, address, ask}, crush},
		{[]string{"-d", `{"user": 99}`, address, ask}, "Code:NotFound"},
		{[]string{"-d", `{}`, address, ask}, "Code:InvalidArgument"},
		{[]string{"-d", `{"service": "friends.v1.FriendsService"}`, address, health}, `"SERVING"`},
	} {
		args := append([]string{"-plaintext", "-connect-timeout", "60"}, c.args...)
		output, _ := exec.Command("grpcurl", args...).CombinedOutput()
		if !strings.Contains(strings.Join(strings.Fields(string(output)), ""), c.want) {
			t.Errorf("grpcurl %q printed no %s:\n%s", c.args, c.want, output)
		}
	}
	server.stop()
}
