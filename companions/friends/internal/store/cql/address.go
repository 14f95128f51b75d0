package cql

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"friends/internal/auth"
)

// Scheme begins the address of every CQL store.
const Scheme = "cql://"

// An Address says where a store is: cql://HOST[:PORT][,HOST...]/KEYSPACE[?replicas=N].
type Address struct {
	Hosts    []string
	Keyspace string
	Replicas int // in each data centre, if the keyspace has to be created; 0 if the address does not say

	Credentials auth.Credentials // never part of the text
}

// keyspaceName admits only what may be written into a statement, between double quotes.
var keyspaceName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,47}$`)

// ParseAddress reads an address. url.Parse cannot, because of the list of hosts.
func ParseAddress(s string) (Address, error) {
	rest, query, _ := strings.Cut(strings.TrimPrefix(s, Scheme), "?")
	hosts, keyspace, _ := strings.Cut(rest, "/")
	a := Address{Hosts: strings.Split(hosts, ","), Keyspace: keyspace}
	options, err := url.ParseQuery(query)
	switch {
	case err != nil || slices.Contains(a.Hosts, "") || keyspace == "":
		return Address{}, errors.New("want cql://HOST[:PORT][,HOST...]/KEYSPACE[?replicas=N]")
	case !keyspaceName.MatchString(keyspace):
		return Address{}, fmt.Errorf("keyspace %q: want up to 48 of a-z, 0-9 and _, starting with a letter", keyspace)
	}
	for name := range options {
		if name != "replicas" {
			return Address{}, fmt.Errorf("unknown option %q: the only one is replicas", name)
		}
		a.Replicas, err = strconv.Atoi(options.Get(name))
		if err != nil || a.Replicas < 1 {
			return Address{}, fmt.Errorf("replicas=%q: want a number from 1 up", options.Get(name))
		}
	}
	return a, nil
}
