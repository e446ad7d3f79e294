#!/bin/sh
# Names the packages to install, at once, if the PDF could not be typeset.
missing=""
for program in xelatex latexmk; do
  command -v "$program" >/dev/null || missing="$missing $program"
done
for file in FreeSerif.otf framed.sty needspace.sty pzdr.tfm tgtermes.sty; do
  kpsewhich "$file" >/dev/null 2>&1 || missing="$missing $file"
done
fc-list -q "DejaVu Sans Mono" 2>/dev/null || missing="$missing DejaVuSansMono"
[ -z "$missing" ] && exit 0

echo "The PDF needs TeX. Not found:$missing" >&2
echo "On Debian or Ubuntu, run:" >&2
echo "  sudo apt-get install --no-install-recommends $(xargs <"$(dirname "$0")/tex-packages.txt")" >&2
exit 1
