#include "client/screens/outage.h"

#include "client/screens/widgets.h"

enum { WIDTH = 52, REASON_ROWS = 3 };

bool outage_is_on(const ClientState *client)
{
    return client->reconnect.state == RECONNECT_RETRYING;
}

bool outage_admits(const Screen *top, const Input *input)
{
    uint32_t key = input_plain_key(input);
    return top->type->dialog ? key != INPUT_ENTER && input->kind != INPUT_MOUSE
                             : key == 'q' || key == INPUT_ESCAPE;
}

void outage_draw(const Screen *top, Area body, Area footer)
{
    const char *reason = top->client->reconnect.link.problem.text;
    Area inside = widget_popup(body, WIDTH, 2 + REASON_ROWS, NULL);
    area_text_centred(inside, 0, theme_warning, "reconnecting…");
    area_paragraph(inside, 0, 2, theme_faint,
                   reason[0] ? reason : "waiting for the server's answer");
    const Binding *way_out = screen_find_binding(top, INPUT_ESCAPE);
    int x = way_out && way_out->hint ? widget_hint(footer, 0, way_out->shown, way_out->hint) : 0;
    widget_hint(footer, x, "ctrl-c", "quit");
}
