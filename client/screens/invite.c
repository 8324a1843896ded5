/* The room's invitation, over the whole screen so that its code has room. */
#include "client/screens/invitation.h"
#include "client/screens/invite_view.h"
#include "client/screens/screens.h"
#include "client/screens/theme.h"

static void draw(Screen *screen, Area whole)
{
    area_fill(whole, ' ', theme_plain);
    invite_view_draw(screen, whole);
}

static const Binding bindings[] = {
    {{'o'}, invitation_switch_network, invitation_can_open, "o", "open to the network", NULL},
    {{'o'}, invitation_switch_network, invitation_can_close, "o", "close to the network", NULL},
    {{INPUT_ESCAPE, 'q', 'm'}, screen_close, NULL, "esc", "back", NULL},
    {.run = NULL},
};

void invite_open(App *app)
{
    static const ScreenType type = {.size = sizeof(Screen),
                                    .dialog = true,
                                    .bindings = bindings,
                                    .draw = draw,
                                    .drawn = invitation_fetch};
    screen_open(app, &type);
}
