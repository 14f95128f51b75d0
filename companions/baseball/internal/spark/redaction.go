package spark

import "context"

// redactionSetting is a regular expression. The server hides its matches
// when it shows a request on its pages, or writes one to its event log.
const redactionSetting = "spark.sql.redaction.string.regex"

// passwordOption matches a reader's password as the server prints a request, which is
// with the value on a line of its own. The server shows the pattern, so it must not hold the password.
const passwordOption = `key: "password"\s+value: [^\n]*`

// redactPasswords makes the server hide this session's passwords, besides what it is set to hide already.
func (s *Session) redactPasswords(ctx context.Context) error {
	own, err := s.client.Config().GetWithDefault(ctx, redactionSetting, "")
	if err != nil {
		return err
	}
	pattern := passwordOption
	if own != "" {
		pattern += "|" + own
	}
	return s.client.Config().Set(ctx, redactionSetting, pattern)
}
