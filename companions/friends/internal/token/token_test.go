package token

import (
	"crypto/ed25519"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

func TestOnlyAGoodTokenHasASubject(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	_, otherKey, _ := ed25519.GenerateKey(nil)
	claims := func(change func(*jwt.RegisteredClaims)) jwt.RegisteredClaims {
		c := jwt.RegisteredClaims{
			Subject:   "7",
			Audience:  []string{"friends"},
			ExpiresAt: jwt.NewNumericDate(time.Now().Add(time.Hour)),
		}
		change(&c)
		return c
	}
	signed := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	with := func(change func(*jwt.RegisteredClaims)) string {
		return signed(jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims(change)).SignedString(private))
	}
	unchanged := func(*jwt.RegisteredClaims) {}

	v := Verifier{public}
	if user, err := v.Subject(with(unchanged)); user != 7 || err != nil {
		t.Fatalf("a good token gave %d, %v", user, err)
	}
	for name, token := range map[string]string{
		"empty": "",
		"expired": with(func(c *jwt.RegisteredClaims) {
			c.ExpiresAt = jwt.NewNumericDate(time.Now().Add(-time.Minute))
		}),
		"everlasting":         with(func(c *jwt.RegisteredClaims) { c.ExpiresAt = nil }),
		"for another service": with(func(c *jwt.RegisteredClaims) { c.Audience = []string{"billing"} }),
		"for no one":          with(func(c *jwt.RegisteredClaims) { c.Subject = "" }),
		"another key's": signed(jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims(unchanged)).
			SignedString(otherKey)),
		"unsigned": signed(jwt.NewWithClaims(jwt.SigningMethodNone, claims(unchanged)).
			SignedString(jwt.UnsafeAllowNoneSignatureType)),
		"the public key's": signed(jwt.NewWithClaims(jwt.SigningMethodHS256, claims(unchanged)).
			SignedString([]byte(public))),
	} {
		if _, err := v.Subject(token); err == nil {
			t.Errorf("a token that is %s was accepted", name)
		}
	}
}
