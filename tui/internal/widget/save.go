package widget

import (
	"bytes"
	"context"
	"fmt"
	"image/png"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/savefile"
)

func (v *Viewer) save() {
	if v.describe == nil {
		v.env.Send(Notice(draw.Warn.Text("The picture is not ready yet")))
		return
	}
	h, theme := v.windowed(), v.area.Theme()
	v.saver.Start(func(ctx context.Context, _ Post) error {
		picture, err := h.Image(ctx, theme)
		if err != nil {
			return err
		}
		var data bytes.Buffer
		if err := png.Encode(&data, picture); err != nil {
			return err
		}
		return v.env.Save("planted", "png", data.Bytes())
	})
}

// Save writes data to the first of stem-1.extension, stem-2.extension, … that
// does not exist in the working directory, and says so in a Notice.
func (e *Env) Save(stem, extension string, data []byte) error {
	name, err := savefile.WriteNew(e.ctx, stem, extension, data)
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	e.Send(Notice(draw.Good.Text("✓ Saved " + name)))
	return nil
}
