#include "viewer/screen.hpp"

#include <algorithm>
#include <array>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include "support/waiting.hpp"

namespace talus::test {

struct Screen::Connection {
    std::unique_ptr<Display, int (*)(Display*)> owned;
    Display* display = owned.get();

    Atom atom(const char* name) const { return XInternAtom(display, name, False); }
    Window root() const { return XDefaultRootWindow(display); }

    /// The window that a property of the root names, or 0.
    Window named_by(const char* property) const {
        Atom type = 0;
        int format = 0;
        unsigned long count = 0;
        unsigned long bytes_left = 0;
        unsigned char* data = nullptr;
        XGetWindowProperty(display, root(), atom(property), 0, 1, False, XA_WINDOW, &type, &format, &count,
                           &bytes_left, &data);
        const std::unique_ptr<unsigned char, int (*)(void*)> owned_data(data, XFree);
        return count == 1 ? *reinterpret_cast<Window*>(data) : 0;
    }

    XWindowAttributes attributes(Window window) const {
        XWindowAttributes found{};
        XGetWindowAttributes(display, window, &found);
        return found;
    }

    void send(Window to, const char* message, const std::array<unsigned long, 5>& data) const {
        XEvent event{
            .xclient = {.type = ClientMessage, .window = to, .message_type = atom(message), .format = 32}};
        std::ranges::copy(data, event.xclient.data.l);
        XSendEvent(display, to, False, NoEventMask, &event);
    }

    XEvent await(int type) const {
        XEvent event{};
        wait_until("the window answers a drag",
                   [&] { return XCheckTypedEvent(display, type, &event) != False; });
        return event;
    }
};

Screen::Screen(const std::string& display_name)
    : connection_(new Connection{{XOpenDisplay(display_name.c_str()), XCloseDisplay}}) {
    if (!connection_->display) throw std::runtime_error("cannot open the display " + display_name);
}

Screen::~Screen() = default;

bool Screen::has_window_manager() const {
    return connection_->named_by("_NET_SUPPORTING_WM_CHECK") != 0;
}

WindowId Screen::active_window() const {
    return connection_->named_by("_NET_ACTIVE_WINDOW");
}

bool Screen::is_visible(WindowId window) const {
    return connection_->attributes(window).map_state == IsViewable;
}

Picture Screen::capture(WindowId window) const {
    // Or the window could shrink between the two requests.
    XGrabServer(connection_->display);
    const XWindowAttributes size = connection_->attributes(window);
    XImage* image =
        XGetImage(connection_->display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    XUngrabServer(connection_->display);
    XFlush(connection_->display);

    Picture picture{.size_px = {size.width, size.height}};
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            for (const int shift : {16, 8, 0, 24})
                picture.color.push_back(
                    static_cast<std::uint8_t>((XGetPixel(image, x, y) | 0xff000000) >> shift));
    XDestroyImage(image);
    return picture;
}

void Screen::drop(const std::filesystem::path& file, WindowId window, glm::ivec2 point_px) const {
    constexpr unsigned long protocol_version = 5;
    const Connection& x = *connection_;
    const Window source = XCreateSimpleWindow(x.display, x.root(), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x.display, x.atom("XdndSelection"), source, CurrentTime);
    Window child = 0;
    XTranslateCoordinates(x.display, window, x.root(), point_px.x, point_px.y, &point_px.x, &point_px.y,
                          &child);

    x.send(window, "XdndEnter", {source, protocol_version << 24, x.atom("text/uri-list")});
    x.send(window, "XdndPosition",
           {source, 0, static_cast<unsigned long>(point_px.x << 16 | point_px.y), CurrentTime,
            x.atom("XdndActionCopy")});
    x.await(ClientMessage);
    x.send(window, "XdndDrop", {source, 0, CurrentTime});

    std::string uri = "file://";
    for (const char letter : file.string())
        uri += letter == ' ' ? std::string("%20") : std::string(1, letter);
    uri += "\r\n";
    const XSelectionRequestEvent request = x.await(SelectionRequest).xselectionrequest;
    XChangeProperty(x.display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
    XEvent answer{.xselection = {.type = SelectionNotify,
                                 .requestor = request.requestor,
                                 .selection = request.selection,
                                 .target = request.target,
                                 .property = request.property}};
    XSendEvent(x.display, request.requestor, False, NoEventMask, &answer);
    x.await(ClientMessage);
    XDestroyWindow(x.display, source);
}

}  // namespace talus::test
