package spark

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/apache/spark-connect-go/spark/sparkerrors"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// explain turns an error of the client, which has the whole statement and a Java stack, into one line.
func (s *Session) explain(err error) error {
	if err == nil {
		return nil
	}
	if code, _ := statusOf(err); code == codes.Unavailable {
		return fmt.Errorf("lost the Spark server at %s: %s", s.channel.server, cause(err))
	}
	if cause(err) == javaTooNew {
		return fmt.Errorf("the Spark server's Java is too new (%s); set its JAVA_HOME to Java 17 or 21", javaTooNew)
	}
	return errors.New(cause(err))
}

// javaTooNew is all that Spark 4.1 says on Java 25, where it starts but cannot read a table.
const javaTooNew = "getSubject is not supported"

// wrapping is what Spark and gRPC put before the cause of a failure.
var wrapping = regexp.MustCompile(`^Job aborted due to stage failure: .*? executor \w+\): ` +
	`|^connection error: desc = "transport: (Error while dialing: )?`)

func cause(err error) string {
	_, message := statusOf(err)
	message, _, _ = strings.Cut(strings.TrimSpace(message), "\n")
	if prefix := wrapping.FindString(message); prefix != "" {
		return strings.TrimSuffix(message[len(prefix):], `"`)
	}
	return message
}

// statusOf finds the server's answer in an error. The client wraps it in either of two types.
func statusOf(err error) (codes.Code, string) {
	if e, ok := errors.AsType[*sparkerrors.SparkError](err); ok {
		return e.Code, e.Message
	}
	if e, ok := errors.AsType[grpcError](err); ok {
		return e.GRPCStatus().Code(), e.GRPCStatus().Message()
	}
	return codes.Unknown, err.Error()
}

type grpcError interface {
	error
	GRPCStatus() *status.Status
}
