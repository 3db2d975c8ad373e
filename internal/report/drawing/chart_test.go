package drawing

import (
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/result"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result/resulttest"
)

func labelled(text string) result.Chart {
	return result.Chart{Nodes: []result.Node{{Value: text, Initial: true}, {Value: "b"}}, Edges: []result.Edge{{From: 0, To: 1, Actions: []string{text}}}}
}

func TestTextStaysText(t *testing.T) {
	hostile, plain := labelled(resulttest.Hostile+"%%{init: {}}%%"), labelled("words")
	for name, row := range map[string]struct {
		draw    func(result.Chart) string
		literal string
	}{
		"Mermaid": {Mermaid, `"([\pL\d ,]|#\d+;|#quot;)*"`},
		"DOT":     {DOT, `"([^"\\\n&]|\\["\\]|&amp;)*"`},
	} {
		literal := regexp.MustCompile(row.literal)
		if got, want := literal.ReplaceAllString(row.draw(hostile), "TEXT"), literal.ReplaceAllString(row.draw(plain), "TEXT"); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
	var svg struct {
		Texts []string `xml:"text"`
	}
	shown := report.Printable(hostile.Nodes[0].Value)
	if err := xml.Unmarshal([]byte(SVG(hostile)), &svg); err != nil || !slices.Equal(svg.Texts, []string{shown, shown, "b"}) {
		t.Errorf("SVG: got %q, %v", svg.Texts, err)
	}
}

func TestNothingInADrawingOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var c result.Chart
		for range 1 + random.IntN(7) {
			c.Nodes = append(c.Nodes, result.Node{Value: strings.Repeat("v", 1+random.IntN(30))})
		}
		for range random.IntN(15) {
			if from, to := random.IntN(len(c.Nodes)), random.IntN(len(c.Nodes)); from != to {
				c.Edges = append(c.Edges, result.Edge{From: from, To: to, Actions: slices.Repeat([]string{fmt.Sprint(random.Int())}, 1+random.IntN(4))})
			}
		}
		d := layOut(c)
		boxes := slices.Concat(d.rows...)
		for i, a := range boxes {
			overlaps := func(b *box) bool {
				return 2*math.Abs(a.x-b.x) < a.width+b.width && 2*math.Abs(a.y-b.y) < a.height+b.height
			}
			if slices.ContainsFunc(boxes[:i], overlaps) || a.x < a.width/2 || a.x+a.width/2 > d.width || a.y+a.height/2 > d.height {
				t.Fatalf("%+v is covered or cut off in %+v", a, c)
			}
		}
	}
}
