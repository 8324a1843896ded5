/* Dots and lines on a Canvas, eight dots to a cell. The dots are about as wide as they are tall. */
#pragma once

#include "common/canvas.h"

enum { BRAILLE_ACROSS = 2, BRAILLE_DOWN = 4 }; /* dots in a cell */

/* Draws in a rectangle of the canvas, counting dots from its top left. What leaves by one edge
 * comes back by the other. */
typedef struct {
    Canvas *canvas;
    Point corner;      /* the first cell */
    int width, height; /* in dots */
    int colour;
} BraillePen;

/* The canvas's cell that holds this dot. */
Point braille_cell(const BraillePen *pen, Point dot);
/* A dot joins those in its cell, which all take its colour. It replaces any other glyph. */
void braille_dot(const BraillePen *pen, Point dot);
/* Both ends included. The same dots are set whichever end comes first. */
void braille_line(const BraillePen *pen, Point from, Point to);
/* A closed outline, with its corners counted from `centre`. */
void braille_polygon(const BraillePen *pen, Point centre, const Point corners[], int count);
