// Package s3 publishes to a bucket of Amazon S3, or of a compatible server.
package s3

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// MaxLifetime is the longest that S3 lets a link last.
const MaxLifetime = 7 * 24 * time.Hour

// requestTimeout covers a request with its retries. No file is large.
const requestTimeout = 2 * time.Minute

var contentTypes = map[string]string{
	".csv":  "text/csv; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".json": "application/json",
}

// An Address is a bucket, and a prefix for the keys in it.
type Address struct{ bucket, prefix string }

var address = regexp.MustCompile(`^s3://([\w.-]+)(/.*)?$`)

// ParseAddress reads s3://BUCKET[/PREFIX]. As with AWS's own tools, the prefix is taken as typed.
func ParseAddress(text string) (Address, error) {
	match := address.FindStringSubmatch(text)
	if match == nil {
		return Address{}, errors.New("a bucket is given as s3://BUCKET/PREFIX")
	}
	return Address{bucket: match[1], prefix: path.Clean("/" + match[2])[1:]}, nil
}

func (a Address) String() string { return "s3://" + path.Join(a.bucket, a.prefix) }

// A Store is the files below an address.
type Store struct {
	Address
	client *s3.Client
}

// Open takes the credentials, the region and the endpoint from where AWS's own tools take them.
func Open(ctx context.Context, address Address) (*Store, error) {
	settings, err := config.LoadDefaultConfig(ctx, config.WithLogger(logging.Nop{}))
	if err != nil {
		return nil, fmt.Errorf("AWS settings: %w", err)
	}
	if _, err := settings.Credentials.Retrieve(ctx); err != nil {
		const advice = "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
		return nil, fmt.Errorf("no AWS credentials; %s: %w", advice, err)
	}
	client := s3.NewFromConfig(settings, suitOtherServers)
	if client.Options().Region == "" {
		return nil, errors.New("no AWS region; set AWS_REGION")
	}
	return &Store{Address: address, client: client}, nil
}

// suitOtherServers does without what few servers but Amazon's have:
// a host name for each bucket, regions, and the newer checksums.
func suitOtherServers(o *s3.Options) {
	if o.BaseEndpoint != nil {
		o.UsePathStyle = true
		o.Region = cmp.Or(o.Region, "us-east-1")
		o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	}
}

// Put uploads a file in one request.
func (s *Store) Put(ctx context.Context, key string, content []byte) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err := s.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket:      &s.bucket,
		Key:         new(path.Join(s.prefix, key)),
		Body:        bytes.NewReader(content),
		ContentType: new(cmp.Or(contentTypes[path.Ext(key)], "text/plain")),
		// Without this, a browser guesses how long it may show yesterday's page.
		CacheControl: new("no-cache"),
	})
	return s.explain(key, err)
}

// Get downloads a file.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	object, err := s.client.GetObject(ctx, s.object(key))
	if err != nil {
		return nil, s.explain(key, err)
	}
	defer object.Body.Close() //nolint:errcheck // it was only read
	content, err := io.ReadAll(object.Body)
	return content, s.explain(key, err)
}

// Link returns a presigned URL. One that temporary credentials signed ends with them.
func (s *Store) Link(ctx context.Context, key string, lifetime time.Duration) (string, error) {
	signer := s3.NewPresignClient(s.client)
	request, err := signer.PresignGetObject(ctx, s.object(key), s3.WithPresignExpires(lifetime))
	if err != nil {
		return "", s.explain(key, err)
	}
	return request.URL, nil
}

func (s *Store) object(key string) *s3.GetObjectInput {
	return &s3.GetObjectInput{Bucket: &s.bucket, Key: new(path.Join(s.prefix, key))}
}

// explain names the file that an error is about.
func (s *Store) explain(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s/%s: %w", s, key, cause(err))
}

// cause picks what went wrong out of the SDK's chain of errors.
func cause(err error) error {
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		switch answer.ErrorCode() {
		case "NoSuchKey":
			return fs.ErrNotExist
		case "NoSuchBucket":
			return errors.New("the bucket does not exist")
		default:
			return fmt.Errorf("%s: %s", answer.ErrorCode(), answer.ErrorMessage())
		}
	}
	if unsent, ok := errors.AsType[*smithyhttp.RequestSendError](err); ok {
		return fmt.Errorf("no connection to the server: %w", unsent.Err)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the server does not answer")
	}
	return err
}
