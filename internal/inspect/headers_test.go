package inspect_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"paygraph/internal/inspect"
)

// headers are those of real exports, each with a pattern for its rows and the right proposal. The fields are written
// without their flags: actor, target and time. A question must be asked if and only if asks has a part of one.
var headers = []struct {
	name, header, row   string
	fields, flags, asks string
	problem             string
}{
	{
		name: "IBM's AML data",
		header: "Timestamp,From Bank,Account,To Bank,Account,Amount Received,Receiving Currency,Amount Paid," +
			"Payment Currency,Payment Format,Is Laundering",
		row:    "<time>,<10|11|12>,80A<a>,<11|10>,80A<b>,<money>,<Euro|Yen>,<money>,<Euro|Yen>,<ACH|Wire>,0",
		fields: "Account 5 Timestamp",
		flags:  "--amount-field 'Amount Paid' --currency-field 'Payment Currency'",
	},
	{
		name:   "the same, saved by pandas",
		header: "Timestamp,From Bank,Account,To Bank,Account.1",
		row:    "<time>,<10|11|12>,80A<a>,<11|10>,80A<b>",
		fields: "Account Account.1 Timestamp",
	},
	{
		name: "Wise",
		header: "ID,Status,Direction,Created on,Finished on,Source fee amount,Source fee currency,Source name," +
			"Source amount (after fees),Source currency,Target name,Target amount (after fees),Target currency",
		row:    "T-<n>,<COMPLETED|COMPLETED|CANCELLED>,OUT,<time>,<time>,0.50,EUR,U<a>,<money>,EUR,U<b>,<money>,GBP",
		fields: "'Source name' 'Target name' 'Created on'",
		flags: "--amount-field 'Source amount (after fees)' --currency-field 'Source currency' --id-field ID " +
			"--where 'Status != CANCELLED'",
	},
	{
		name: "Venmo, where From made the charge",
		header: "Account Statement,,,,,,,,,\n" +
			",ID,Datetime,Type,Status,From,To,Amount (total),Amount (fee),Funding Source",
		row: ",46<n>,<time>,<Payment|Payment|Charge|Charge>,Complete,<Me|U<a>>,<U<a>|Me>," +
			"<-|+|+|-> $<money>,0,<Visa|Bank>",
		fields: "From To Datetime",
		flags:  "--amount-field 'Amount (total)' --id-field ID --reverse-when 'Type = Charge'",
	},
	{
		name:   "Venmo, where From paid the charge",
		header: "Datetime,Type,From,To,Amount (total)",
		row:    "<time>,<Payment|Payment|Charge|Charge>,<Me|U<a>>,<U<a>|Me>,<-|+> $<money>",
		fields: "From To Datetime",
		flags:  "--amount-field 'Amount (total)'",
	},
	{
		name:   "Venmo, where one friend gets every payment",
		header: "Datetime,From,To,Amount (total),Funding Source,Destination",
		row:    "<time>,U<a>,Friend,<money>,<Visa|Bank>,<Balance|Bank>",
		fields: "From To Datetime",
		flags:  "--amount-field 'Amount (total)'",
		asks:   `Is the target "To"`,
	},
	{
		name:   "a source that is a channel",
		header: "time,source,customer_id,merchant_id",
		row:    "<time>,<web|app>,C<a>,M<b>",
		fields: "customer_id merchant_id time",
	},
	{
		name:   "an exchange, from one currency to another",
		header: "time,account,from,to",
		row:    "<time>,U<a>,<EUR|USD>,<GBP|JPY|CHF>",
		fields: "from to time",
		asks:   `Is the actor "from", which has EUR, USD?`,
	},
	{
		name:   "a currency that is another amount's",
		header: "Date,Payer,Payee,Amount,Original Amount,Original Currency",
		row:    "<time>,U<a>,U<b>,<money>,<money>,<USD|GBP>",
		fields: "Payer Payee Date",
		flags:  "--amount-field Amount",
	},
	{
		name:   "two dates, and neither named for one",
		header: "Issued,Payer,Payee,Paid",
		row:    "<time>,U<a>,U<b>,<time>",
		fields: "Payer Payee Issued",
		asks:   `Is the time "Issued", or "Paid"?`,
	},
	{
		name:   "columns that share only a filler",
		header: "time,shop,card",
		row:    "<time>,<S<a>|S<a>|/>,</|K<b>|K<b>>",
		fields: "shop card time",
		asks:   "Who pays whom?",
	},
	{
		name:    "a statement without a header, and with round amounts",
		row:     "<time>,SHOP <a>,<<money>|<b>.00>,<<money>|<b>.00>",
		problem: "name one at most",
	},
	{
		name:    "a statement with a tab after each amount",
		header:  "Date,Description,Billing amount,Billing currency,Balance",
		row:     "<time>,SHOP <a>,\"-<money>\"\t,HKD,\"3,6<b>.17\"\t",
		problem: "name one at most",
	},
	{
		name: "PayPal",
		header: "Date,Name,Type,Status,Currency,Gross,Fee,Net,From Email Address,To Email Address," +
			"Transaction ID,Balance",
		row: "<time>,U<a>,Payment,<Completed|Denied|Reversed|Pending>,<USD|EUR>,<money>,-0.30,<money>," +
			"<a>@example.org,<b>@example.org,TX<n>,<money>",
		fields: "'From Email Address' 'To Email Address' Date",
		flags:  "--amount-field Gross --id-field 'Transaction ID' --where 'Status not in Denied,Reversed'",
	},
	{
		name:    "a bank's statement",
		header:  "Details,Posting Date,Description,Amount,Type,Balance",
		row:     "<DEBIT|CREDIT>,<time>,SHOP <a>,<-|>1<b>,<ACH|CARD>,<money>",
		problem: "name one at most",
	},
	{
		name:    "a card's statement",
		header:  "Transaction ID,Date,Payee,Category,Amount,Memo",
		row:     "TX<n>,<time>,Shop <a>,<Food|Rent>,-<money>,<tea|bus>",
		problem: "name one at most",
	},
	{
		name:   "a ledger whose signs give the direction",
		header: "Date,Description,Account,Counterparty,Amount,Currency",
		row:    "<time>,<rent|tea>,DE<a>,Shop <b>,<-|><money>,EUR",
		fields: "Account Counterparty Date",
		flags:  "--amount-field Amount --reverse-when 'Amount > 0'",
		asks:   "where the amount is positive",
	},
	{
		name: "Etherscan",
		header: `"Txhash","Blockno","UnixTimestamp","From","To",` +
			`"Value_IN(ETH)","Value_OUT(ETH)","TxnFee(ETH)","Status"`,
		row:    `"0xf<n>","19<n>","<epoch>","0xa<a>","0xa<b>","<0|7>","<7|0>","0.001","<||Error(0)>","Transfer"`,
		fields: "From To UnixTimestamp",
		flags:  "--amount-field 'Value_IN(ETH)' --id-field Txhash --where 'Status != Error(0)'",
		asks:   "Is the amount",
	},
	{
		name:   "a last column without a name or quotes",
		header: "time,from,to",
		row:    "<time>,U<a>,U<b>,<Transfer|Swap>",
		fields: "2 3 1",
		flags:  "--no-header",
	},
	{
		name:   "token transfers, of which one hash has several",
		header: "token_address,from_address,to_address,value,transaction_hash,gas_price,block_timestamp",
		row:    "<0xc1|0xc2>,0xa<a>,0xa<b>,1<n>,0xf<0|<n>|<n>>,30,<epoch>",
		fields: "from_address to_address block_timestamp",
		flags:  "--amount-field value --currency-field token_address",
	},
	{
		name:   "PaySim",
		header: "step,type,amount,nameOrig,oldbalanceOrg,newbalanceOrig,nameDest,oldbalanceDest,isFraud",
		row:    "1,<PAYMENT|TRANSFER>,<money>,C<a>,<money>,<money>,M<b>,0.0,0",
		fields: "nameOrig nameDest step",
		flags:  "--time-unit d --amount-field amount",
		asks:   "What do the times",
	},
	{
		name:   "accounts that look like epoch times",
		header: "Date,Sender_account,Receiver_account,Amount,Payment_currency,Received_currency,Sender_bank_location",
		row:    "<time>,14599999<a>,14599999<b>,<money>,<Euro|Yen>,Euro,<UK|Spain>",
		fields: "Sender_account Receiver_account Date",
		flags:  "--amount-field Amount --currency-field Payment_currency",
	},
	{
		name:   "a title of many cells, and a spreadsheet's dates",
		header: "Account,12345,EUR\nDate,From,To",
		row:    "45356.41<n>,U<a>,U<b>",
		fields: "From To Date",
		flags:  "--time-unit excel",
		asks:   "a spreadsheet's dates",
	},
	{
		name:   "names in two spellings",
		header: "time,from,to",
		row:    "<time>,<user|USER><a>,user<b>",
		fields: "from to time",
		flags:  "--ignore-case",
		asks:   "one user?",
	},
	{
		name: "change capture, with each payment twice",
		row: `{"ts_ms":<epoch>,"before":{"amount":1},"after":{"id":<pair>,"at":"<time>","payer":"A<pair>",` +
			`"payee":"B<pair>","amount":5,"status":"<new|failed>"}}`,
		fields: "after.payer after.payee after.at",
		flags:  "--amount-field after.amount --id-field after.id --where 'after.status != failed'",
	},
	{
		name: "Mongo",
		row: `{"_id":{"$oid":"a<n>"},"at":{"$date":"<time>"},` +
			`"from":{"id":<a>,"status":"<ok|failed>"},"to":{"id":<b>},` +
			`"amount":{"$number<Int|Double>":"7"}}`,
		fields: "from.id to.id at",
		flags:  "--amount-field amount --id-field _id",
	},
	{
		name: "pages of records that each hold a list",
		row: `{"data":[{"n":1,"transactions":[{"at":"<time>","from":<a>,"to":<b>},` +
			`{"at":"<time>","from":<b>,"to":<a>}]},` +
			`{"n":2,"transactions":[]}]}`,
		fields: "from to at",
		flags:  "--records data.transactions",
	},
	{
		name:   "a list whose time is outside it",
		row:    `{"time":"<time>","transactions":[{"from":<a>,"to":<b>},{"from":<b>,"to":<a>}]}`,
		fields: "transactions.0.from transactions.0.to time",
		asks:   "leaves out 600 more",
	},
}

var placeholder = regexp.MustCompile(`<[^<>]*>`)

// fill makes a row from a pattern. The choices in <x|y> take turns.
func fill(pattern string, r row) string {
	values := map[string]any{
		"a": 10 + r.a, "b": 10 + r.b, "n": 1000 + r.i, "pair": r.i / 2,
		"time": r.at(time.RFC3339), "epoch": r.epoch(), "money": fmt.Sprint(1+r.i%90, ".50"),
	}
	for placeholder.MatchString(pattern) {
		pattern = placeholder.ReplaceAllStringFunc(pattern, func(match string) string {
			name := strings.Trim(match, "<>")
			if value, ok := values[name]; ok {
				return fmt.Sprint(value)
			}
			choices := strings.Split(name, "|")
			return choices[r.i%len(choices)]
		})
	}
	return pattern
}

var (
	fieldFlag  = regexp.MustCompile(` --(?:actor|target|time)-field ('[^']*'|\S+)`)
	formatFlag = regexp.MustCompile(`^paygraph a.txt( --format csv)?| --window \S+`)
)

func TestHeaders(t *testing.T) {
	for _, c := range headers {
		t.Run(c.name, func(t *testing.T) {
			text := c.header + "\n" + rows(0, func(r row) string { return fill(c.row, r) })
			r := inspected(t, "a.txt", text, inspect.Settings{})
			if !hasOnly(r.Problem, c.problem) {
				t.Fatalf("the problem is %q:\n%s", r.Problem, r.Text())
			}
			if c.problem != "" {
				return
			}
			var fields []string
			for _, m := range fieldFlag.FindAllStringSubmatch(r.Command(), -1) {
				fields = append(fields, m[1])
			}
			flags := formatFlag.ReplaceAllString(fieldFlag.ReplaceAllString(r.Command(), ""), "")
			isRight := strings.Join(fields, " ") == c.fields && strings.TrimSpace(flags) == c.flags
			if !isRight || !hasOnly(strings.Join(r.Questions, " "), c.asks) || r.Trial.Payments < 600 {
				t.Errorf("got:\n%s", r.Text())
			}
		})
	}
}

// hasOnly reports whether a text has a part, or is empty if that is.
func hasOnly(text, part string) bool {
	return strings.Contains(text, part) && (text == "") == (part == "")
}
