package manifest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fathom/fathom/internal/tla/source"
)

// table is a [[model]], or what stands before the first one.
type table struct {
	header   source.Span
	settings []setting
}

// setting is one key with its value. However a nested table is written, its keys come out dotted.
type setting struct {
	key  string
	span source.Span // from the key to the end of the value
	literal
}

type literal struct {
	kind  unstable.Kind
	text  string
	items []literal
}

// tables reads TOML with the place of every setting, which messages and updates both need.
func tables(file *source.File) ([]table, *source.Diagnostic) {
	if err := toml.Unmarshal([]byte(file.Text), &struct{}{}); err != nil {
		return nil, syntaxFault(file, err)
	}
	var parser unstable.Parser
	parser.Reset([]byte(file.Text))
	all, prefix := []table{{header: source.Span{File: file}}}, ""
	for parser.NextExpression() {
		node, last := parser.Expression(), &all[len(all)-1]
		key, span := keyOf(file, node)
		switch {
		case node.Kind == unstable.KeyValue:
			last.settings = append(last.settings, flatten(file, prefix, node)...)
		case node.Kind == unstable.ArrayTable && key == "model":
			all, prefix = append(all, table{header: span}), ""
		case node.Kind == unstable.Table && key == "model.constants":
			prefix = "constants."
		default:
			return nil, fault(span, "Start each model with [[model]].", "unknown table %s", key)
		}
	}
	return all, nil
}

func flatten(file *source.File, prefix string, node *unstable.Node) []setting {
	key, _ := keyOf(file, node)
	if node.Value().Kind != unstable.InlineTable {
		return []setting{{key: prefix + key, span: spanOf(file, node), literal: literalOf(node.Value())}}
	}
	var settings []setting
	for children := node.Value().Children(); children.Next(); {
		settings = append(settings, flatten(file, prefix+key+".", children.Node())...)
	}
	return settings
}

func literalOf(node *unstable.Node) literal {
	l := literal{kind: node.Kind, text: string(node.Data)}
	for children := node.Children(); node.Kind == unstable.Array && children.Next(); {
		l.items = append(l.items, literalOf(children.Node()))
	}
	return l
}

func keyOf(file *source.File, node *unstable.Node) (key string, span source.Span) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		part := spanOf(file, keys.Node())
		if len(parts) == 0 {
			span = part
		}
		parts, span.End = append(parts, string(keys.Node().Data)), part.End
	}
	return strings.Join(parts, "."), span
}

func spanOf(file *source.File, node *unstable.Node) source.Span {
	return source.Span{File: file, Start: int(node.Raw.Offset), End: int(node.Raw.Offset + node.Raw.Length)}
}

func syntaxFault(file *source.File, err error) *source.Diagnostic {
	span := source.Span{File: file}
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := placed.Position()
		before := strings.SplitAfterN(file.Text, "\n", line)
		span.Start = min(len(file.Text)-len(before[len(before)-1])+column-1, len(file.Text))
		span.End = span.Start
	}
	return fault(span, "", "this is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
}

func fault(span source.Span, hint, format, subject string) *source.Diagnostic {
	return &source.Diagnostic{Class: source.BadConfig, Span: span, Message: fmt.Sprintf(format, subject), Hint: hint}
}
