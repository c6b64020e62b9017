package page_test

import (
	"testing"

	"dsh-tool-search/test/page/browser"
)

// faintTexts lists the texts whose contrast is under the 4.5:1 of WCAG. Colours are laid over each other on a canvas.
const faintTexts = `(selector, dark) => {
	document.body.toggleAttribute('data-ds-dark-theme', dark)
	document.getAnimations().forEach((animation) => animation instanceof CSSTransition && animation.finish())
	const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
	const luminanceWith = (colour) => {
		canvas.fillStyle = colour
		canvas.fillRect(0, 0, 1, 1)
		const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4))
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
	}
	const behind = (element) => {
		if (!element) return luminanceWith(dark ? 'black' : 'white')
		behind(element.parentElement)
		return luminanceWith(getComputedStyle(element).backgroundColor)
	}
	return [...document.querySelectorAll(selector + ' *')].flatMap((element) => {
		const text = [...element.childNodes].find((node) => node.nodeType === Node.TEXT_NODE)?.data
		if (!text || !element.checkVisibility() || element.closest(':disabled')) return []
		const [back, front] = [behind(element), luminanceWith(getComputedStyle(element).color)]
		const ratio = Math.max(back / front, front / back)
		return ratio < 4.5 ? [ratio.toFixed(1) + ' ' + text] : []
	})
}`

// wantContrast checks both themes, and leaves the light one on.
func (v *visit) wantContrast(t *testing.T, selector string) {
	t.Helper()
	for _, dark := range []bool{true, false} {
		if faint := browser.Eval[[]string](v.Tab, faintTexts, selector, dark); len(faint) > 0 {
			t.Errorf("too faint (dark: %t): %q", dark, faint)
		}
	}
}
