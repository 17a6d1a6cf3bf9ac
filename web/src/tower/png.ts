// Saves the board as a PNG file.

import { download, el, svgImage } from "../dom";

/** An SVG shown as an image cannot see the page's stylesheet, so these are copied onto each shape. */
const STYLES = ["fill", "stroke", "stroke-width", "font-family", "font-size", "font-weight", "text-anchor"];
const SCALE = 3;
const MARGIN = 48;
const CAPTION = 84;

export async function savePng(drawing: SVGSVGElement, caption: string, fileName: string): Promise<void> {
  const [width, height] = [drawing.viewBox.baseVal.width * SCALE, drawing.viewBox.baseVal.height * SCALE];
  const image = svgImage(standalone(drawing, width, height), caption);
  await image.decode();

  const canvas = el("canvas", { width: width + 2 * MARGIN, height: height + 2 * MARGIN + CAPTION });
  const context = canvas.getContext("2d");
  if (!context) return;
  const page = getComputedStyle(document.body);
  context.fillStyle = page.backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, MARGIN, MARGIN, width, height);
  context.fillStyle = page.color;
  // eslint-disable-next-line baseline/use-baseline -- Only reading it back is new.
  context.font = `bold 48px ${page.fontFamily}`;
  context.textAlign = "center";
  context.fillText(caption, canvas.width / 2, canvas.height - MARGIN, width);
  download(canvas.toDataURL("image/png"), fileName);
}

function standalone(drawing: SVGSVGElement, width: number, height: number): string {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  drawing.querySelectorAll("*").forEach((shape, index) => {
    const style = getComputedStyle(shape);
    for (const name of STYLES) copies[index]?.style.setProperty(name, style.getPropertyValue(name));
  });
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  return new XMLSerializer().serializeToString(copy);
}
