// Package token signs and checks the tokens that let a user ask about themselves. They are JWTs
// signed with Ed25519, so a server holds only the public key, and cannot make one.
package token

import (
	"crypto"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"friends/internal/rules"
)

// audience keeps a token that was made for another service from being used here.
const audience = "friends"

// Sign returns a token for a user, given a private key in PEM.
func Sign(privateKey []byte, user rules.UserID, expires time.Time) (string, error) {
	key, err := jwt.ParseEdPrivateKeyFromPEM(privateKey)
	if err != nil {
		return "", errors.New("it is not an Ed25519 private key in PEM")
	}
	return jwt.NewWithClaims(jwt.SigningMethodEdDSA, jwt.RegisteredClaims{
		Subject:   strconv.FormatInt(int64(user), 10),
		Audience:  jwt.ClaimStrings{audience},
		ExpiresAt: jwt.NewNumericDate(expires),
	}).SignedString(key)
}

// A Verifier checks tokens against one public key.
type Verifier struct {
	key crypto.PublicKey
}

// NewVerifier reads a public key in PEM.
func NewVerifier(publicKey []byte) (*Verifier, error) {
	key, err := jwt.ParseEdPublicKeyFromPEM(publicKey)
	if err != nil {
		return nil, errors.New("it is not an Ed25519 public key in PEM")
	}
	return &Verifier{key}, nil
}

// Subject returns the user whose token this is, if it is signed with the key, meant for this service and not expired.
func (v *Verifier) Subject(token string) (rules.UserID, error) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return v.key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodEdDSA.Alg()}),
		jwt.WithAudience(audience),
		jwt.WithExpirationRequired())
	if err != nil {
		return 0, err
	}
	user, err := strconv.ParseInt(claims.Subject, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("token has the subject %q, which is not a user id", claims.Subject)
	}
	return rules.UserID(user), nil
}
