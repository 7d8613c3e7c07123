// All text here is the catalogue's or our own, so none needs escaping.
#include "ease/svg.h"

#include "ease/findings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLOT_STEPS = 256,
    GALLERY_STEPS = 64,
    GALLERY_COLUMNS = 6,
    CELL_WIDTH = 144,
    CELL_HEIGHT = 132,
    LINE_HEIGHT = 20,
};

// A rectangle of the picture that shows the times 0 to 1, and the values `low` to `high`.
typedef struct frame {
    double left, top, width, height;
    double low, high;
} frame;

static void begin_picture(FILE *svg, size_t width, size_t height) {
    (void)fprintf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" viewBox=\"0 0 %zu %zu\">\n"
                  "<style>\n"
                  "svg{--back:#fff;--frame:#f3f5f8;--rule:#c9cfda;--text:#1c2230;--faint:#667085;--curve:#2f62e9;"
                  "--bad:#d12d3f}\n"
                  "@media(prefers-color-scheme:dark){svg{--back:#171a21;--frame:#212631;--rule:#444d60;--text:#e3e7ef;"
                  "--faint:#929cb0;--curve:#78a2ff;--bad:#ff7b86}}\n"
                  "text{font:12px Inter,system-ui,sans-serif;fill:var(--text)}\n"
                  ".title{font-size:15px;font-weight:600}.faint{font-size:11px;fill:var(--faint)}\n"
                  ".frame{fill:var(--frame)}.rule{stroke:var(--rule)}.bad{fill:var(--bad)}\n"
                  ".curve{fill:none;stroke:var(--curve);stroke-width:1.75;stroke-linejoin:round}\n"
                  "</style>\n"
                  "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" style=\"fill:var(--back)\"/>\n",
                  width, height, width, height);
}

static double x_of(const frame *frame, double t) {
    return frame->left + t * frame->width;
}

// A value out of range stays at the edge.
static double y_of(const frame *frame, double value) {
    const double share = ((value - frame->low) / (frame->high - frame->low) + 0.06) / 1.12;
    return frame->top + (1 - fmin(fmax(share, 0), 1)) * frame->height;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Covers 0, 1 and all the values but the `spared` least and greatest, where a corner or a jump makes those spikes.
static void fit(frame *frame, const double *values, size_t count, size_t spared) {
    double sorted[PLOT_STEPS + 1];
    size_t finite = 0;
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i])) {
            sorted[finite++] = values[i];
        }
    }
    qsort(sorted, finite, sizeof *sorted, by_size);
    frame->low = 0;
    frame->high = 1;
    if (finite > 2 * spared) {
        const double low = fmin(sorted[spared], 0);
        const double high = fmax(sorted[finite - 1 - spared], 1);
        frame->low = fmin(sorted[0] >= 2 * low - high ? sorted[0] : low, 0);
        frame->high = fmax(sorted[finite - 1] <= 2 * high - low ? sorted[finite - 1] : high, 1);
    }
}

static void draw_frame(FILE *svg, const frame *frame, const findings *found) {
    (void)fprintf(svg, "<rect class=\"frame\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"/>\n", frame->left,
                  frame->top, frame->width, frame->height);
    for (const finding *mark = found->items; mark < found->items + found->count; mark++) {
        if (mark->is_fault) {
            (void)fprintf(svg,
                          "<rect class=\"bad\" x=\"%.1f\" y=\"%g\" width=\"%.1f\" height=\"%g\" opacity=\"%g\"/>\n",
                          x_of(frame, mark->from) - 1, frame->top, (mark->to - mark->from) * frame->width + 2,
                          frame->height, mark->to > mark->from ? 0.15 : 0.45);
        }
    }
}

static void draw_rule(FILE *svg, const frame *frame, double value) {
    (void)fprintf(svg, "<path class=\"rule\" d=\"M%g %.1fh%g\"/>\n", frame->left, y_of(frame, value), frame->width);
}

static void draw_values(FILE *svg, const frame *frame, const double *values, int steps) {
    (void)fputs("<path class=\"curve\" d=\"", svg);
    for (int i = 0; i <= steps; i++) {
        if (isfinite(values[i])) {
            (void)fprintf(svg, "%c%.1f %.1f", i && isfinite(values[i - 1]) ? ' ' : 'M', x_of(frame, (double)i / steps),
                          y_of(frame, values[i]));
        }
    }
    (void)fputs("\"/>\n", svg);
}

static void draw_number(FILE *svg, double x, double y, const char *anchor, double number) {
    (void)fprintf(svg, "<text class=\"faint\" x=\"%g\" y=\"%.1f\" text-anchor=\"%s\">%.4g</text>\n", x, y, anchor,
                  round(number * 100) / 100 + 0.0);
}

static void draw_axes(FILE *svg, const frame *frame, const char *title) {
    (void)fprintf(svg, "<text x=\"%g\" y=\"%g\">%s</text>\n", frame->left, frame->top - 8, title);
    for (int half = 0; half <= 2; half++) {
        draw_number(svg, x_of(frame, half / 2.0), frame->top + frame->height + 15, "middle", half / 2.0);
    }
    const double marks[] = {0, frame->low, frame->high};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (i == 0 || fabs(y_of(frame, marks[i]) - y_of(frame, 0)) > 12) {
            draw_number(svg, frame->left - 6, y_of(frame, marks[i]) + 4, "end", marks[i]);
        }
    }
    draw_rule(svg, frame, 0);
}

void plot_curve(FILE *svg, curve *curve) {
    static const char *const titles[] = {"Position", "Velocity", "Acceleration"};
    findings found;
    examine_curve(curve, &found);
    double values[3][PLOT_STEPS + 1];
    for (int i = 0; i <= PLOT_STEPS; i++) {
        const motion motion = motion_at(curve, (double)i / PLOT_STEPS);
        values[0][i] = motion.position;
        values[1][i] = motion.velocity;
        values[2][i] = motion.acceleration;
    }
    const size_t findings_top = 286;
    begin_picture(svg, 880, findings_top + LINE_HEIGHT * (found.count ? found.count : 1));
    (void)fprintf(svg, "<text class=\"title\" x=\"20\" y=\"30\">%s%s%s, under %s</text>\n", name_of(curve),
                  curve->parameter ? " with " : "", settings_of(curve).text, ofs_profile_name(curve->profile));
    for (int i = 0; i < 3; i++) {
        frame frame = {.left = 56 + 286 * i, .top = 66, .width = 228, .height = 176};
        fit(&frame, values[i], PLOT_STEPS + 1, i ? 8 : 0);
        draw_frame(svg, &frame, &found);
        draw_axes(svg, &frame, titles[i]);
        if (i == 0) {
            draw_rule(svg, &frame, 1);
        }
        draw_values(svg, &frame, values[i], PLOT_STEPS);
    }
    for (size_t i = 0; i < found.count; i++) {
        (void)fprintf(svg, "<text x=\"20\" y=\"%zu\"><tspan%s font-weight=\"600\">%s:</tspan> %s</text>\n",
                      findings_top + LINE_HEIGHT * i, found.items[i].is_fault ? " class=\"bad\"" : "",
                      found.items[i].kind, found.items[i].text);
    }
    if (!found.count) {
        (void)fprintf(svg, "<text x=\"20\" y=\"%zu\">No findings.</text>\n", findings_top);
    }
    (void)fputs("</svg>\n", svg);
}

static void draw_cell(FILE *svg, curve *curve, size_t column, size_t row) {
    findings found;
    examine_curve(curve, &found);
    double positions[GALLERY_STEPS + 1];
    for (int i = 0; i <= GALLERY_STEPS; i++) {
        positions[i] = position_at(curve, (double)i / GALLERY_STEPS);
    }
    frame frame = {.left = (double)(12 + CELL_WIDTH * column),
                   .top = (double)(12 + CELL_HEIGHT * row),
                   .width = CELL_WIDTH - 12,
                   .height = CELL_HEIGHT - 42};
    fit(&frame, positions, GALLERY_STEPS + 1, 0);
    draw_frame(svg, &frame, &found);
    draw_rule(svg, &frame, 0);
    draw_rule(svg, &frame, 1);
    draw_values(svg, &frame, positions, GALLERY_STEPS);

    const finding *fault = found.items;
    while (fault < found.items + found.count && !fault->is_fault) {
        fault++;
    }
    const bool is_sound = fault == found.items + found.count;
    const double bottom = frame.top + frame.height;
    (void)fprintf(svg, "<text x=\"%g\" y=\"%g\">%s</text>\n<text class=\"%s\" x=\"%g\" y=\"%g\">%s</text>\n",
                  frame.left, bottom + 16, name_of(curve) + strlen("Ease"), is_sound ? "faint" : "bad", frame.left,
                  bottom + 30, is_sound ? settings_of(curve).text : fault->kind);
}

void plot_gallery(FILE *svg, curve *curves, size_t count) {
    const size_t columns = count < GALLERY_COLUMNS ? count : GALLERY_COLUMNS;
    begin_picture(svg, 12 + CELL_WIDTH * columns, 12 + CELL_HEIGHT * ((count + GALLERY_COLUMNS - 1) / GALLERY_COLUMNS));
    for (size_t i = 0; i < count; i++) {
        draw_cell(svg, &curves[i], i % GALLERY_COLUMNS, i / GALLERY_COLUMNS);
    }
    (void)fputs("</svg>\n", svg);
}
