package cli

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"friends/internal/auth"
)

// credentialsHelp describes the flags of all three servers at once, which keeps each command's help short.
const credentialsHelp = `
TLS and logins, where SERVER is kafka, cql or redis:
      --SERVER-tls                  connect with TLS; the next two imply it
      --SERVER-ca FILE              trust only the certificates in this file
      --SERVER-cert FILE            show this certificate, whose key is in --SERVER-key FILE
      --SERVER-user NAME            log in as this user
      --SERVER-password-file FILE   with this password (default: $FRIENDS_SERVER_PASSWORD)
`

// credentialFlags say how to secure the connections to one kind of server.
type credentialFlags struct {
	server string // begins the name of each flag

	tls          bool
	ca           string
	cert         string
	key          string
	user         string
	passwordFile string
}

func (f *credentialFlags) add(cmd *cobra.Command, server string) {
	f.server = server
	flags := cmd.Flags()
	flags.BoolVar(&f.tls, server+"-tls", false, "")
	flags.StringVar(&f.ca, server+"-ca", "", "")
	flags.StringVar(&f.cert, server+"-cert", "", "")
	flags.StringVar(&f.key, server+"-key", "", "")
	flags.StringVar(&f.user, server+"-user", "", "")
	flags.StringVar(&f.passwordFile, server+"-password-file", "", "")
	cmd.MarkFlagsRequiredTogether(server+"-cert", server+"-key")

	for _, name := range []string{"tls", "ca", "cert", "key", "user", "password-file"} {
		flags.Lookup(server + "-" + name).Hidden = true
	}
	cmd.SetUsageTemplate(strings.TrimSuffix(cmd.UsageTemplate(), credentialsHelp) + credentialsHelp)
}

// read returns the credentials for an address. It refuses one that has its own, and never quotes it.
func (f credentialFlags) read(address string) (auth.Credentials, error) {
	if strings.Contains(address, "@") {
		return auth.Credentials{}, usagef(
			"a login in an address shows in the list of processes: use --%s-user, and %s",
			f.server, f.passwordSources())
	}
	config, err := f.tlsConfig()
	if err != nil {
		return auth.Credentials{}, err
	}
	password, err := f.password()
	if err != nil {
		return auth.Credentials{}, err
	}
	if f.user != "" && password == "" {
		return auth.Credentials{}, usagef("--%s-user needs a password, in %s", f.server, f.passwordSources())
	}
	return auth.Credentials{TLS: config, User: f.user, Password: password}, nil
}

// readWithUser is read for a server that has no default user.
func (f credentialFlags) readWithUser(address string) (auth.Credentials, error) {
	credentials, err := f.read(address)
	if err != nil {
		return auth.Credentials{}, err
	}
	if credentials.Password != "" && credentials.User == "" {
		return auth.Credentials{}, usagef("the password in %s needs --%s-user", f.passwordSources(), f.server)
	}
	return credentials, nil
}

func (f credentialFlags) passwordVariable() string {
	return "FRIENDS_" + strings.ToUpper(f.server) + "_PASSWORD"
}

func (f credentialFlags) passwordSources() string {
	return fmt.Sprintf("--%s-password-file or $%s", f.server, f.passwordVariable())
}

func (f credentialFlags) password() (string, error) {
	if f.passwordFile == "" {
		return os.Getenv(f.passwordVariable()), nil
	}
	return parseFile(f.passwordFile, parsePassword)
}

// parsePassword drops what an editor adds to a line.
func parsePassword(file []byte) (string, error) {
	password := strings.TrimRight(strings.TrimPrefix(string(file), "\ufeff"), "\r\n")
	if password == "" || strings.ContainsAny(password, "\n\x00") {
		return "", errors.New("want a password, on one line of UTF-8")
	}
	return password, nil
}

// tlsConfig returns nil if no flag asks for TLS.
func (f credentialFlags) tlsConfig() (*tls.Config, error) {
	if !f.tls && cmp.Or(f.ca, f.cert) == "" {
		return nil, nil
	}
	config := new(tls.Config)
	if f.ca != "" {
		roots, err := parseFile(f.ca, parseCertificates)
		if err != nil {
			return nil, err
		}
		config.RootCAs = roots
	}
	if f.cert != "" {
		certificate, err := tls.LoadX509KeyPair(f.cert, f.key)
		if err != nil {
			return nil, fmt.Errorf("--%s-cert and --%[1]s-key: %w", f.server, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

func parseCertificates(pem []byte) (*x509.CertPool, error) {
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(pem) {
		return nil, errors.New("it holds no certificate in PEM")
	}
	return pool, nil
}
