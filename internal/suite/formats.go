package suite

import (
	"encoding/xml"
	"io"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
)

type jsonReport struct {
	Format  int            `json:"format"`
	Verdict result.Verdict `json:"verdict"`
	Models  []jsonModel    `json:"models"`
	Seconds float64        `json:"seconds"`
}

type jsonModel struct {
	Name     string           `json:"name"`
	Status   string           `json:"status"`
	Expected string           `json:"expected"`
	Actual   string           `json:"actual,omitempty"`
	Output   string           `json:"output,omitempty"`
	Result   *report.Document `json:"result,omitempty"`
}

// writeJSON writes the report, with each model's whole result.
func (r Report) writeJSON(out io.Writer) error {
	verdict, _ := r.Verdict()
	document := jsonReport{Format: report.Format, Verdict: verdict, Models: []jsonModel{}, Seconds: report.Seconds(r.elapsed())}
	for _, o := range r.Outcomes {
		status := "failed"
		if o.Updated {
			status = "updated"
		} else if o.OK {
			status = "ok"
		}
		document.Models = append(document.Models, jsonModel{
			Name: o.Model.Name, Status: status, Expected: o.Expected, Actual: o.Actual, Output: o.Saved, Result: new(report.NewDocument(o.Result)),
		})
	}
	for _, m := range r.NotRun {
		document.Models = append(document.Models, jsonModel{Name: m.Name, Status: "not-run", Expected: m.Expected.String()})
	}
	return report.WriteJSON(out, document)
}

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes the report as the XML that CI systems show as tests.
func (r Report) writeJUnit(out io.Writer) error {
	suite := junitSuite{
		Name: r.Path, Failures: r.failures(), Skipped: len(r.NotRun), Seconds: report.Seconds(r.elapsed()),
	}
	for _, o := range r.Outcomes {
		test := junitCase{Name: o.Model.Name, Class: o.Model.Spec, Seconds: report.Seconds(o.Result.Elapsed)}
		if !o.OK {
			test.Failure = &junitMessage{Message: o.difference(), Text: o.fullText()}
		}
		suite.Cases = append(suite.Cases, test)
	}
	for _, m := range r.NotRun {
		suite.Cases = append(suite.Cases, junitCase{Name: m.Name, Class: m.Spec, Skipped: &junitMessage{Message: "interrupted"}})
	}
	// Jenkins fails a build on a report in which no test passed or failed.
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Name: "no model in this shard", Class: r.Path}}
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, xml.Header+string(text)+"\n")
	return err
}
