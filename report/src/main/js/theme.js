// Colours for canvases, which cannot read the style sheet. The hues are Okabe and Ito's, which colour-blind readers tell apart.
import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';

export const HUES = {
  orange: '#e69f00',
  sky: '#56b4e9',
  green: '#009e73',
  yellow: '#f0e442',
  blue: '#0072b2',
  red: '#d55e00',
  purple: '#cc79a7',
  grey: '#8b939e',
};

/** @typedef {{ dark: boolean, surface: string, text: string, muted: string, grid: string }} Theme */

/** @type {Theme} */
const LIGHT = { dark: false, surface: '#ffffff', text: '#1b2028', muted: '#59626e', grid: '#e3e6ea' };
/** @type {Theme} */
const DARK = { dark: true, surface: '#1a1e24', text: '#eef0f3', muted: '#a3acb8', grid: '#30363f' };

export const ThemeContext = createContext(LIGHT);

/**
 * The chosen theme, or else the system's.
 * @param {string} chosen
 */
export function useTheme(chosen) {
  const [query] = useState(() => matchMedia('(prefers-color-scheme: dark)'));
  const [systemDark, setSystemDark] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setSystemDark(query.matches);
  }, [query]);
  const dark = chosen === 'dark' || (chosen !== 'light' && systemDark);
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  return dark ? DARK : LIGHT;
}

/**
 * A hue mixed into the surface, so that the theme's text stays readable on it.
 * @param {string} hue
 * @param {number} strength from 0 to 1
 * @param {Theme} theme
 */
export function tint(hue, strength, theme) {
  const share = strength * (theme.dark ? 0.55 : 0.72);
  const channel = (/** @type {number} */ at) =>
    Math.round(
      share * parseInt(hue.slice(at, at + 2), 16) + (1 - share) * parseInt(theme.surface.slice(at, at + 2), 16),
    );
  return `rgb(${channel(1)} ${channel(3)} ${channel(5)})`;
}
