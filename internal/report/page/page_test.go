package page

import (
	"context"
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/resulttest"
)

func render(t *testing.T, r *result.Result) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, r, ""); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextAddsNoMarkup(t *testing.T) {
	tags := regexp.MustCompile(`<[^ >]*`)
	plain := tags.FindAllString(render(t, resulttest.Sample("words")), -1)
	if hostile := tags.FindAllString(render(t, resulttest.Sample(resulttest.Hostile)), -1); !slices.Equal(hostile, plain) {
		t.Errorf("got the tags %q, want %q", hostile, plain)
	}
}

func TestEveryLinkLeadsToATrace(t *testing.T) {
	r := resulttest.Sample("words")
	trace := r.Properties[0].Trace
	r.Properties[0].Obligation = &result.Obligation{Conjunct: "Safe", Action: "Take"}
	r.Warnings[0].Trace = trace
	r.Audit = &result.Audit{Actions: []result.Firing{{Name: "Take", Status: result.Violated, Witness: trace}}, Mutants: make([]result.Mutant, 1)}
	r.Comparisons, r.States = []result.Comparison{{Trace: trace}}, &result.States{}
	page := render(t, r)
	links := regexp.MustCompile(`(?:href|src)="(.)(.*?)"`).FindAllStringSubmatch(page, -1)
	for _, link := range links {
		if link[1] != "#" || !strings.Contains(page, `id="`+link[2]+`"`) {
			t.Errorf("%s leads nowhere in the page", link[0])
		}
	}
	if len(links) != 4 {
		t.Errorf("got %d links, want those of a warning, a cell, a property and an action", len(links))
	}
}

// probe holds the page in a frame, since the page's own policy lets no script run in it.
const probe = `<iframe src="/page" width="1100" height="800"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  const within = (a, b) => a.getBoundingClientRect().left >= b.getBoundingClientRect().left - 9 &&
    a.getBoundingClientRect().right <= b.getBoundingClientRect().right + 9;
  const lanes = all("#property-1 .lanes code"), state = all("#property-1 .state")[2];
  const shown = [state.querySelector("li").checkVisibility()];
  state.querySelector("summary").click();
  shown.push(state.querySelector("li").checkVisibility());
  document.querySelector("pre").textContent = JSON.stringify({
    shown,
    lanes: all("#property-1 .card").map(card => lanes.find(lane => within(card, lane))?.textContent ?? "all"),
    loop: all(".in-loop .number").map(number => number.textContent),
    comment: page.querySelector(".comment").textContent,
    foreign: all("script, img").length + frames[0].performance.getEntriesByType("resource").length,
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  });
};
</script>`

func TestInABrowser(t *testing.T) {
	page := render(t, resulttest.Sample(resulttest.Hostile))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		http.ServeContent(w, request, "page.html", time.Time{}, strings.NewReader(map[string]string{"/": probe, "/page": page}[request.URL.Path]))
	}))
	defer server.Close()
	var seen struct {
		Shown       []bool
		Lanes, Loop []string
		Comment     string
		Foreign     int
		Overflows   bool
	}
	_, findings, _ := strings.Cut(browse(t, server.URL), "<pre>")
	if err := json.NewDecoder(strings.NewReader(html.UnescapeString(findings))).Decode(&seen); err != nil {
		t.Fatalf("%v in %s", err, findings)
	}
	for claim, holds := range map[string]bool{
		"the whole state shows after a click": slices.Equal(seen.Shown, []bool{false, true}),
		"each step is in its process's lane":  slices.Equal(seen.Lanes, []string{"all", "a", "b"}),
		"the loop is marked":                  slices.Equal(seen.Loop, []string{"1", "2"}),
		"the comment is the author's text":    seen.Comment == resulttest.Hostile,
		"nothing runs and nothing is fetched": seen.Foreign == 0,
		"the page fits its window":            !seen.Overflows,
	} {
		if !holds {
			t.Errorf("not so: %s; the browser saw %+v", claim, seen)
		}
	}
}

// browse returns the document as Chromium has it after loading.
func browse(t *testing.T, url string) string {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", url,
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root without it.
	}
	document, err := exec.CommandContext(ctx, chromium, flags...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(document)
}
