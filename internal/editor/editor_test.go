package editor

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/tla/source"
)

const (
	counter = `---- MODULE Counter ----
EXTENDS Naturals
CONSTANT Limit \* how far it counts
VARIABLE x
Help == INSTANCE Helper
\* The start of *everything*.
Init == x = 0
Top == Limit * 2
Step(by) == LET sum == x + by IN x' = sum
Next == x < Top /\ \E by \in {1} : Step(by)
Small == (* 🐟 é *) x < Help!Twice(1) /\ [x |-> 1].x = 1
====
`
	helper    = "---- MODULE Helper ----\nLOCAL INSTANCE Naturals\nTwice(n) == 2 * n\n====\n"
	config    = "INIT Init\nNEXT Next\nCONSTANT Limit = 3\nINVARIANT Small\nCHECK_DEADLOCK FALSE\n"
	algorithm = `---- MODULE Walk ----
EXTENDS Naturals
(* --algorithm Walk {
  variables far = 0; define { Tired == far > 1 }
  macro stride(by) { far := far + by }
  process (Walker \in {1}) variables pace = 1; {
    go: stride(pace);
    on: if (~Tired) goto go;
  }
} *)
Near == far < 2
====
`
)

// session is an editor with a folder of files.
type session struct {
	protocol.UnimplementedClient
	t      *testing.T
	folder string
	texts  map[string]string
	server protocol.Server
	// events has a line for each message of the log, and for each list of diagnostics.
	events chan string
}

func start(t *testing.T, options Options) *session {
	s := &session{t: t, folder: t.TempDir(), events: make(chan string, 1000),
		texts: map[string]string{"Counter.tla": counter, "Helper.tla": helper, "Counter.cfg": config, "Wide.cfg": config, "Walk.tla": algorithm, "Walk.cfg": "SPECIFICATION Spec INVARIANT Near"}}
	for name, text := range s.texts {
		if err := os.WriteFile(filepath.Join(s.folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	near, far := net.Pipe()
	go Serve(t.Context(), far, far, options)
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	conn.Go(t.Context(), protocol.ClientHandler(s, jsonrpc2.MethodNotFoundHandler))
	s.server = protocol.ServerDispatcher(conn)
	t.Cleanup(func() { s.must(near.Close()) })
	return s
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) LogMessage(_ context.Context, params *protocol.LogMessageParams) error {
	s.events <- "log " + params.Message
	return nil
}

func (s *session) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	event := uri.Basename(params.URI) + " has"
	for _, d := range params.Diagnostics {
		event += fmt.Sprintf(" [%d: %s", d.Range.Start.Line+1, d.Message)
		for _, related := range d.RelatedInformation {
			event += fmt.Sprintf(" {%d: %s}", related.Location.Range.Start.Line+1, related.Message)
		}
		event += "]"
	}
	s.events <- event + "."
	return nil
}

func (s *session) await(wanted string) {
	s.t.Helper()
	var seen []string
	for {
		select {
		case event := <-s.events:
			if seen = append(seen, event); strings.Contains(event, wanted) {
				return
			}
		case <-time.After(30 * time.Second):
			s.t.Fatalf("no event has %q:\n%s", wanted, strings.Join(seen, "\n"))
		}
	}
}

func (s *session) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(s.folder, name))}
}

func (s *session) open(name string) {
	s.must(s.server.DidOpen(s.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: s.id(name).URI, Text: s.texts[name]}}))
}

func (s *session) edit(name, old, now string) {
	s.texts[name] = strings.Replace(s.texts[name], old, now, 1)
	s.must(s.server.DidChange(s.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: s.id(name)},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: s.texts[name]}},
	}))
}

func (s *session) save(name string) {
	s.must(s.server.DidSave(s.t.Context(), &protocol.DidSaveTextDocumentParams{TextDocument: s.id(name)}))
}

// at is the place of the ‸ in a piece of the text.
func (s *session) at(name, piece string) protocol.TextDocumentPositionParams {
	offset := strings.Index(s.texts[name], strings.Replace(piece, "‸", "", 1)) + strings.Index(piece, "‸")
	return protocol.TextDocumentPositionParams{TextDocument: s.id(name), Position: positionOf(source.NewFile(name, s.texts[name]), offset)}
}

func places(locations []protocol.Location) string {
	var all []string
	for _, l := range locations {
		all = append(all, fmt.Sprintf("%s:%d:%d", uri.Basename(l.URI), l.Range.Start.Line+1, l.Range.Start.Character))
	}
	return strings.Join(all, " ")
}

func TestFaultsAsYouType(t *testing.T) {
	s := start(t, Options{})
	s.open("Counter.tla")
	s.await("Counter.tla has.")
	s.edit("Counter.tla", "Limit * 2", "Limit *")
	s.edit("Counter.tla", "x < Top", "x < Tpo")
	s.await("Counter.tla has [8: this is unfinished: more is expected after `*`] [10: `Tpo` is not defined")
	s.edit("Counter.tla", s.texts["Counter.tla"], counter)
	s.await("Counter.tla has.")

	s.open("Wide.cfg")
	s.edit("Wide.cfg", "Small", "Smal")
	s.await("Wide.cfg has [4: module Counter defines no `Smal`")

	s.open("Helper.tla")
	s.edit("Helper.tla", "Twice", "Double")
	s.await("Counter.tla has [11: ")

	s.open("Walk.tla")
	s.edit("Walk.tla", "~Tired", "~Tird")
	s.await("Walk.tla has [8: `Tird` is not defined")
	s.edit("Walk.tla", "go: stride(pace);", "go: stride(pace); far := 0;")
	s.await("Walk.tla has [7: this statement needs a label, as `far` is assigned earlier in the same step\nPut one before it, as in `Name: ...`. A label starts a new atomic step.].")
}

func TestNavigation(t *testing.T) {
	for _, broken := range []bool{false, true} {
		s := start(t, Options{})
		s.open("Counter.tla")
		s.open("Walk.tla")
		if broken {
			s.edit("Counter.tla", "Limit * 2", "Limit * (2 \"")
			s.edit("Walk.tla", "far + by", "far + by; far :=;")
		}
		for _, row := range [][3]string{
			{"Counter.tla", "*) ‸x <", "Counter.tla:4:9"},
			{"Counter.tla", "x < To‸p", "Counter.tla:8:0"},
			{"Counter.tla", "== Limit‸", "Counter.tla:3:9"},
			{"Counter.tla", "x + ‸by", "Counter.tla:9:5"},
			{"Counter.tla", ": Step(‸by)", "Counter.tla:10:22"},
			{"Counter.tla", "= ‸sum\n", "Counter.tla:9:16"},
			{"Counter.tla", "Help!‸Twice", "Helper.tla:3:0"},
			{"Counter.tla", "INSTANCE ‸Helper", "Helper.tla:1:12"},
			{"Counter.tla", "].‸x", ""},
			{"Counter.cfg", "‸Small", "Counter.tla:11:0"},
			{"Walk.tla", "goto ‸go", "Walk.tla:7:4"},
			{"Walk.tla", "‸stride(pace)", "Walk.tla:5:8"},
			{"Walk.tla", "stride(‸pace)", "Walk.tla:6:37"},
			{"Walk.tla", "+ ‸by", "Walk.tla:5:15"},
			{"Walk.tla", "Near == ‸far", "Walk.tla:4:12"},
			{"Walk.tla", "~‸Tired", "Walk.tla:4:30"},
		} {
			found, err := s.server.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: s.at(row[0], row[1])})
			s.must(err)
			if locations, _ := found.(protocol.LocationSlice); places(locations) != row[2] {
				t.Errorf("broken %t, %q: got %q, want %q", broken, row[1], places(locations), row[2])
			}
		}
		found, err := s.server.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: s.at("Counter.tla", "CONSTANT ‸Limit")})
		s.must(err)
		if want := "Counter.cfg:3:9 Counter.tla:8:7 Wide.cfg:3:9"; places(found) != want {
			t.Errorf("broken %t: got %q, want %q", broken, places(found), want)
		}
	}
}

func TestHover(t *testing.T) {
	s := start(t, Options{})
	s.open("Counter.tla")
	expect := func(piece, want string) {
		t.Helper()
		hover, err := s.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: s.at("Counter.tla", piece)})
		s.must(err)
		if got := strings.NewReplacer("```tlaplus\n", "<", "\n```", ">", "\n\n", " ").Replace(hover.Contents.(*protocol.MarkupContent).Value); got != want {
			t.Errorf("%s: got %q, want %q", piece, got, want)
		}
	}
	expect("< ‸Top", "<Top == Limit * 2> Value: <6>")
	expect("‸Init", `<Init == x = 0> The start of \*everything\*.`)
	s.edit("Counter.tla", "x = 0", "x = ")
	expect("== ‸Limit", "<constant Limit> how far it counts Value: <3>")
}

func TestOutlineAndCompletion(t *testing.T) {
	s := start(t, Options{})
	s.open("Counter.tla")
	s.open("Walk.tla")
	s.edit("Counter.tla", "x + by IN x' = sum", "x + Help! ")
	var names func([]protocol.DocumentSymbol) string
	names = func(symbols []protocol.DocumentSymbol) string {
		var all []string
		for _, s := range symbols {
			all = append(all, strings.TrimSuffix(s.Name+"("+names(s.Children)+")", "()"))
		}
		return strings.Join(all, " ")
	}
	for name, want := range map[string]string{"Counter.tla": "Limit x Help Init Top Step Next Small", "Walk.tla": "far Tired stride(by) Walker(pace go on) Near"} {
		found, err := s.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: s.id(name)})
		s.must(err)
		if got := names(found.(protocol.DocumentSymbolSlice)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, row := range [][4]string{
		{"Counter.tla", "x + ‸Help", "by Top Nat CHOOSE", "Twice await"},
		{"Counter.tla", "Help!‸ ", "Twice", "Top"},
		{"Counter.tla", "Init == ‸", "x", "by"},
		{"Counter.cfg", "INVARIANT ‸", "Small PROPERTY", "x Nat"},
		{"Walk.tla", "goto ‸", "go pace far stride await", "by"},
	} {
		found, err := s.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: s.at(row[0], row[1])})
		s.must(err)
		for _, word := range strings.Fields(row[2] + " " + row[3]) {
			offered := slices.ContainsFunc(found.(protocol.CompletionItemSlice), func(item protocol.CompletionItem) bool { return item.Label == word })
			if offered != slices.Contains(strings.Fields(row[2]), word) {
				t.Errorf("%q: %s is offered: %t", row[1], word, offered)
			}
		}
	}
}

func TestCheckOnSave(t *testing.T) {
	s := start(t, Options{Search: check.Options{Depth: 10, Workers: 1, Engine: "explore"}})
	s.open("Counter.tla")
	s.save("Counter.tla")
	s.await("[11: Invariant Small is violated after 2 steps (the fewest possible) {7: 0. Initial state: x = 0} {10: 1. Next: x = 1} {10: 2. Next: x = 2}")
	s.edit("Counter.tla", "Twice(1)", "Twice(9)")
	s.await("Counter.tla has.")
	s.save("Counter.tla")
	s.await("log Counter.tla: Proved")

	s.open("Walk.tla")
	s.save("Walk.tla")
	s.await("{7: 1. Walker(1) at go: pc[1] = \"on\"; far = 1} {8: 2. Walker(1) at on")
}

func TestAnEndlessCheck(t *testing.T) {
	endless := func(timeout time.Duration) *session {
		s := start(t, Options{Search: check.Options{Depth: 1 << 29, Workers: 1, Engine: "explore"}, Timeout: timeout})
		s.open("Counter.tla")
		s.edit("Counter.tla", "x < Top", "TRUE")
		s.edit("Counter.tla", "x < Help", "0 < Help")
		s.save("Counter.tla")
		return s
	}
	s := endless(0)
	s.edit("Counter.tla", "Limit * 2", "Limit")
	s.await("log Counter.tla: The check was cancelled.")
	endless(100 * time.Millisecond).await("No verdict: stopped by")
}

func TestDamagedTextNeverPanics(t *testing.T) {
	for _, text := range []string{counter, algorithm} {
		path := filepath.Join(t.TempDir(), "Damaged.tla")
		for i := 0; i < len(text)-3; i += 2 {
			w := workspace{documents: map[string]document{path: {text: text[:i] + text[i+3:], spec: path}}}
			for _, entry := range outline(w.inspect(path).Index().Outline) {
				if entry.Range.Start.Line > entry.SelectionRange.Start.Line || entry.Range.End.Line < entry.SelectionRange.End.Line {
					t.Errorf("without byte %d, the name %s is outside its definition", i, entry.Name)
				}
			}
		}
	}
}

// BenchmarkDiagnostics measures all that one keystroke costs in a spec of 2,000 lines.
func BenchmarkDiagnostics(b *testing.B) {
	var actions, steps strings.Builder
	for i := range 400 {
		fmt.Fprintf(&actions, "\\* Action %d.\nA%[1]d(p) == /\\ \\E m \\in box : m.to = p /\\ m.round > %[1]d\n         /\\ state' = [state EXCEPT ![p].round = @ + 1]\n"+
			"         /\\ box' = box \\cup {[to |-> q, round |-> state[p].round] : q \\in Nodes}\n\n", i)
		fmt.Fprintf(&steps, "s%d: await \\E m \\in box : m.to = self;\n    if (state[self].round > %[1]d) {\n      state[self].round := round + 1;\n"+
			"      box := box \\cup {[to |-> q] : q \\in Nodes}\n    } else round := round + 1;\n", i)
	}
	head := "---- MODULE Large ----\nEXTENDS Naturals, Sequences, FiniteSets\nCONSTANT Nodes\n"
	plain := head + "VARIABLES state, box\n" + actions.String() + "====\n"
	for name, text := range map[string]string{
		"spec":      plain,
		"broken":    strings.Replace(plain, "m.round > 200", "m.round >", 1),
		"algorithm": head + "(* --algorithm Large { variables state, box; process (P \\in Nodes) variables round; {\n" + steps.String() + "} } *)\n====\n",
	} {
		path := filepath.Join(b.TempDir(), "Large.tla")
		w := workspace{documents: map[string]document{path: {text: text, spec: path}}}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if found := w.diagnose()[path]; (len(found) > 0) != (name == "broken") {
					b.Fatal(found)
				}
			}
		})
	}
}
