// Package editor is the language server: faults as the user types, navigation, and a short check on save.
//
// Messages are handled one after the other, so edits apply in their order. Diagnostics are worked out
// beside them, always for the latest text, and so is the check.
package editor

import (
	"context"
	"fmt"
	"io"
	"maps"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/fathom/fathom/internal/command/check"
)

// Options say where modules are, and what the check on save does.
type Options struct {
	Version string
	Libs    []string
	NoCheck bool
	Search  check.Options
	Timeout time.Duration
}

type server struct {
	protocol.UnimplementedServer
	options Options
	client  protocol.Client
	// session is the context of all work. That of a message is reused by the library, so none may be derived from it.
	session context.Context
	end     context.CancelFunc
	// outdated asks for new diagnostics.
	outdated chan struct{}

	mutex       sync.Mutex
	state       workspace
	cancelCheck context.CancelFunc
	shutDown    bool
}

// Serve talks to one editor until that exits or hangs up. It reports whether the editor asked for a shutdown first.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) (orderly bool) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(pipes{io.NopCloser(in), out}), jsonrpc2.WithCodec(codec{}))
	s := &server{
		options: options, client: protocol.ClientDispatcher(conn), session: ctx, end: end, outdated: make(chan struct{}, 1),
		state: workspace{libs: options.Libs, documents: map[string]document{}, lastConfig: map[string]string{}}, cancelCheck: func() {},
	}
	conn.Go(ctx, recovering(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	go s.publishUntilEnd()
	select {
	case <-conn.Done():
	case <-ctx.Done():
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.shutDown
}

type pipes struct {
	io.ReadCloser
	io.Writer
}

// codec is the library's own, which it installs only together with a handler that runs messages in any order.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// recovering keeps one message that fails from ending the session.
func recovering(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (answer any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				answer, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", cause))
			}
			if !request.IsCall() {
				err = nil
			}
		}()
		return handle(ctx, request)
	}
}

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "fathom", Version: protocol.NewOptional(s.options.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: &protocol.SaveOptions{}},
			DefinitionProvider: yes, ReferencesProvider: yes, HoverProvider: yes, DocumentSymbolProvider: yes,
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"!"}},
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.cancelCheck()
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	s.end()
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	opened := params.TextDocument
	if !opened.URI.IsFile() {
		return nil
	}
	d := document{text: strings.Clone(opened.Text), version: opened.Version}
	d.spec = s.snapshot().specOf(pathOf(opened.URI), d.text)
	s.update(func() { s.state.documents[pathOf(opened.URI)] = d })
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	s.update(func() {
		d, open := s.state.documents[path]
		if !open {
			return
		}
		for _, change := range params.ContentChanges {
			d.text = edited(d.text, change)
		}
		d.version = params.TextDocument.Version
		s.state.documents[path] = d
		s.cancelCheck()
		s.state.findings = nil
	})
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.update(func() {
		if delete(s.state.documents, pathOf(params.TextDocument.URI)); len(s.state.documents) == 0 {
			s.cancelCheck()
			s.state.findings = nil
		}
	})
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.update(func() {})
	return nil
}

// update changes the state under its lock, and asks for new diagnostics.
func (s *server) update(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
	select {
	case s.outdated <- struct{}{}:
	default:
	}
}

func (s *server) snapshot() workspace {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w := s.state
	w.documents, w.lastConfig = maps.Clone(w.documents), maps.Clone(w.lastConfig)
	return w
}

// pathOf makes a copy, as the library's strings share the memory of their message.
func pathOf(location uri.URI) string { return strings.Clone(location.FsPath()) }

func (s *server) log(kind protocol.MessageType, message string) {
	_ = s.client.LogMessage(s.session, &protocol.LogMessageParams{Type: kind, Message: message}) // Only a closed connection fails, which ends the session.
}
