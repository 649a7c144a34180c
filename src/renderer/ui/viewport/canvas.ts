/** The viewport's canvas. It lives outside React, so that docking it elsewhere keeps its picture. */
export const canvas = document.createElement('canvas');
canvas.tabIndex = 0;
canvas.setAttribute('aria-label', 'Viewport');
canvas.setAttribute('aria-describedby', 'tool-hint');
