package widget

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"

	"github.com/planted-explorer/planted/tui/draw"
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
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s-%d.%s", stem, number, extension)
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return fmt.Errorf("not saved: %w", err)
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("not saved: %w", errors.Join(err, os.Remove(name)))
		}
		e.Send(Notice(draw.Good.Text("✓ Saved " + name)))
		return nil
	}
}
