package resolve

import (
	"fmt"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/internal/tla/source"
)

// noteIfIgnored warns of a setting that has no effect, and refuses one on which the verdict would depend.
func (r *resolver) noteIfIgnored(setting config.Setting) {
	switch setting.Keyword {
	case config.Postcondition, config.Possible:
		r.report(&source.Diagnostic{Class: source.Unsupported, Span: setting.Name.Span, Message: string(setting.Keyword) + " cannot be checked"})
	case config.Alias, "_PERIODIC", "_RL_REWARD", "TYPE", "TYPE_CONSTRAINT":
		r.ignore(setting.Name.Span, fmt.Sprintf("%s %s has no effect: it is never evaluated", setting.Keyword, setting.Name.Text))
	}
}
