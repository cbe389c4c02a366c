/** The outline of a head of radius `r` about the origin, seen from above with the nose up, as a path. */
export function headOutline(r: number): string {
  const at = (x: number, y: number): string => `${(x * r).toFixed(1)} ${(y * r).toFixed(1)}`;
  const skull = `M${at(-1, 0)}A${at(1, 1)} 0 1 0 ${at(1, 0)}A${at(1, 1)} 0 1 0 ${at(-1, 0)}`;
  const nose = `M${at(-0.17, -0.985)}L${at(0, -1.15)}L${at(0.17, -0.985)}`;
  const ear = (side: number): string =>
    `M${at(side * 0.99, -0.14)}C${at(side * 1.1, -0.24)} ${at(side * 1.12, 0.1)} ${at(side * 1.07, 0.22)}` +
    `Q${at(side * 1.02, 0.3)} ${at(side * 0.975, 0.22)}`;
  return skull + nose + ear(-1) + ear(1);
}

/** How far the outline reaches, in radii. */
export const HEAD_REACH = 1.17;
