package job_test

import (
	"context"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestAPanicIsAnInternalError(t *testing.T) {
	r := job.Job{
		Request:  spectest.Write(t, "VARIABLE x\nInit == x = 0\nNext == x' = x", ""),
		Question: job.Question{Answer: func(context.Context, *model.Model) *result.Result { panic("lost") }},
	}.Run(t.Context())
	if r.ExitCode(false) != result.ExitInternal || !strings.HasPrefix(r.Diagnostics[0].Message, "panic: lost") {
		t.Errorf("got exit code %d and %v", r.ExitCode(false), r.Diagnostics)
	}
}
