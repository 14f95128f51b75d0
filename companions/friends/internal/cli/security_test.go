package cli_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"testing"
	"time"
)

// writeKeys writes NAME.key, NAME.pub, and NAME.crt for 127.0.0.1.
func writeKeys(t *testing.T, name string) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	save := func(extension, kind string) func([]byte, error) {
		return func(der []byte, err error) {
			must(t, err)
			must(t, os.WriteFile(name+extension, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		}
	}
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	save(".key", "PRIVATE KEY")(x509.MarshalPKCS8PrivateKey(private))
	save(".pub", "PUBLIC KEY")(x509.MarshalPKIXPublicKey(public))
	save(".crt", "CERTIFICATE")(x509.CreateCertificate(rand.Reader, template, template, public, private))
}

func TestAGuardedServerAnswersOnlyTheSubjectOfTheToken(t *testing.T) {
	inSampleFolder(t)
	for _, name := range []string{"server", "token", "other"} {
		writeKeys(t, name)
	}
	expect(t, loadSample, 0)
	expect(t, "serve --store f.db --listen 127.0.0.1:0 --token-key token.key", 1,
		"token.key: it is not an Ed25519 public key")
	_, ask := serve(t, "--store f.db --tls-cert server.crt --tls-key server.key --token-key token.pub")

	t.Setenv("FRIENDS_TOKEN", "")
	expect(t, ask+"1", 1, "Unavailable")
	expect(t, ask+"--ca server.crt 1", 1, "Unauthenticated")

	t.Setenv("FRIENDS_TOKEN", expect(t, "token --key other.key 1", 0).stdout)
	expect(t, ask+"--ca server.crt 1", 1, "Unauthenticated")

	t.Setenv("FRIENDS_TOKEN", expect(t, "token --key token.key 1", 0).stdout)
	contains(t, expect(t, ask+"--ca server.crt 1", 0).stdout, "User 1,")
	expect(t, ask+"--ca server.crt 2", 1, "PermissionDenied")
	expect(t, ask+"--ca server.crt 99", 1, "PermissionDenied") // not NotFound, which would tell who is a user
	expect(t, ask+"--ca other.crt 1", 1, "certificate")
	expect(t, ask+"1", 2, "only over TLS")
}
