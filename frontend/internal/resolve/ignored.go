package resolve

import (
	"fmt"

	"github.com/fathom/fathom/frontend/internal/config"
)

// noteIfIgnored warns of a setting that has no effect.
func (r *resolver) noteIfIgnored(setting config.Setting) {
	switch setting.Keyword {
	case "_PERIODIC", "_RL_REWARD", "TYPE", "TYPE_CONSTRAINT":
		r.ignore(setting.Name.Span, fmt.Sprintf("%s %s has no effect: it is never evaluated", setting.Keyword, setting.Name.Text))
	}
}
