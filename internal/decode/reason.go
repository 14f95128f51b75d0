package decode

import "paygraph/internal/batch"

// A Reason says why a line is not a payment.
type Reason = batch.Reason

// Blank and header lines are passed over. The others are invalid.
const (
	Blank     Reason = "blank"
	HeaderRow Reason = "header"

	TooLong     Reason = "too long"
	CutShort    Reason = "cut short"
	NotJSON     Reason = "not JSON"
	JSONArray   Reason = "JSON array"
	SplitJSON   Reason = "multi-line JSON"
	CurlyQuotes Reason = "typographic quotes"
	NoHeader    Reason = "no header"
	OpenQuote   Reason = "open quote"
	StrayQuote  Reason = "stray quote"
	ExtraCells  Reason = "extra cells"
	Tombstone   Reason = "tombstone"
	Binary      Reason = "binary value"
	NoTime      Reason = "no time"
	NoActor     Reason = "no actor"
	NoTarget    Reason = "no target"
	BadTime     Reason = "unreadable time"
	SelfPayment Reason = "self-payment"

	valid Reason = ""
)
