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

func TestLargeChartsStayWithinTheLimitsOfTheirReaders(t *testing.T) {
	for _, nodes := range []int{40, 600} {
		c := result.Chart{Nodes: slices.Repeat([]result.Node{{Value: strings.Repeat(`{"é"}`, 20)}}, nodes)}
		c.Nodes[0] = result.Node{Value: strings.Repeat(`"`, 20_000), Initial: true}
		for from := range 30 {
			for to := range nodes {
				c.Edges = append(c.Edges, result.Edge{From: from, To: to, Actions: []string{"Go"}})
			}
		}
		text := Mermaid(c)
		note, last := fmt.Sprint(len(c.Edges)+1-500, " more edges"), fmt.Sprintf("| n%d\n", min(nodes, 500)-1)
		if edges := strings.Count(text, "-->"); edges != 500 || len(text) > 50_000 || !strings.Contains(text, note) || !strings.Contains(text, last) {
			t.Errorf("%d nodes: %d edges in %d bytes, ending in %s", nodes, edges, len(text), text[len(text)-100:])
		}
		for line := range strings.Lines(DOT(c)) {
			if len(line) > 16_000 {
				t.Errorf("a line of %d bytes", len(line))
			}
		}
	}
}

func TestSVGIsXMLWhateverTheText(t *testing.T) {
	if err := xml.Unmarshal([]byte(SVG(labelled("\ufffe\uffff\x00\xff"))), new(struct{})); err != nil {
		t.Error(err)
	}
}
