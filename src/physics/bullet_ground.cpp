// Contacts with the ground. Bullet's own heightfield is a thin sheet of triangles, which fast or half-buried
// bodies pass through and which must be held in memory. Here points on the body are tested against the height
// itself, so the ground is solid to any depth and costs nothing where there is no body.
#include "physics/bullet_world.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr btScalar TOUCHING = 0.04F, SUNKEN = 0.02F, SLOPE_STEP = 0.05F, LEAST_BULGE = 0.002F;
constexpr btScalar GRIP = 2;                // so that a friction of 0.5 holds on 45 degrees
constexpr btScalar ROLLING_RESISTANCE = 15; // of a round body's surface speed, in metres a second each second
constexpr double FINEST_SPACING = 0.45;
constexpr btScalar CLIFF = 0.6F; // a normal's height
constexpr btScalar HIGH_UP = 12; // radii; a ball that is higher touches no slope of under 85 degrees
constexpr int MOST_SEGMENTS = 8, MOST_LIFTS = 3, FENCE = -1;
constexpr size_t MOST_CONTACTS = std::tuple_size_v<decltype(DioMass::footing)> * MANIFOLD_CACHE_SIZE;

struct Probe {
    btVector3 point, normal;
    btScalar gap, rise; // along the normal, and the ground's height above the point
    int id;             // the same from step to step; from FENCE downwards for the fence's sides
};

class Feeler {
  public:
    Feeler(const DioDynamics &dynamics, const DioMass &body)
        : world(dynamics), place(body.getWorldTransform()) {
        btVector3 least;
        body.hull->getAabb(btTransform::getIdentity(), least, half);
        if (body.hull->getShapeType() == BOX_SHAPE_PROXYTYPE) {
            feel_box();
        } else {
            feel_round();
        }
        std::stable_sort(touching.begin(), touching.end(),
                         [](const Probe &a, const Probe &b) { return a.gap < b.gap; });
    }

    std::vector<Probe> touching; // the deepest first
    btVector3 half;

    const DioDynamics &world;
    btTransform place;
    int felt = 0;

  private:
    double rise_at(const btVector3 &point, double x = 0, double z = 0) const {
        DioVec3 at = world.outward(point);
        return world.definition.ground(world.definition.context, at.x + x, at.z + z) - at.y;
    }

    btVector3 normal_at(const btVector3 &point) const {
        DioVec3 steepness{rise_at(point, -SLOPE_STEP, 0) - rise_at(point, SLOPE_STEP, 0), 2 * SLOPE_STEP,
                          rise_at(point, 0, -SLOPE_STEP) - rise_at(point, 0, SLOPE_STEP)};
        btVector3 normal = dio::limited(steepness, SLOPE_STEP);
        return normal.y() > 0 ? normal.normalized() : btVector3(0, 1, 0);
    }

    // Gives the ground's height above the point.
    double feel(const btVector3 &point, double least = -HUGE_VAL) {
        double rise = rise_at(point);
        if (!(rise > -TOUCHING) || rise < least) return rise;
        auto height = static_cast<btScalar>(std::min(rise, DIO_DYNAMICS_REACH));
        btVector3 normal = normal_at(point);
        touching.push_back({point, normal, -height * normal.y(), height, felt});
        return rise;
    }

    int segments(btScalar length) const {
        double wanted = std::ceil(length / std::max(FINEST_SPACING, world.definition.ground_spacing));
        return wanted > 1 ? static_cast<int>(std::min<double>(wanted, MOST_SEGMENTS)) : 1;
    }

    static btScalar spread(int index, int count) {
        return 2 * static_cast<btScalar>(index) / static_cast<btScalar>(count) - 1;
    }

    static btVector3 corner(int index) {
        return {spread(index & 1, 1), spread(index >> 1 & 1, 1), spread(index >> 2, 1)};
    }

    // How far the ground may rise between a box's corners: as a ridge of 45 degrees would.
    btScalar most_bulge() const {
        return half[half.maxAxis()];
    }

    // Between the corners a point counts only where the ground bulges, so level ground gives four contacts.
    void feel_between(const btVector3 &at, const std::array<double, 8> &corners) {
        auto mix = [](double a, double b, btScalar share) { return (a + b + (b - a) * share) / 2; };
        auto face = [&](size_t i) {
            return mix(mix(corners[i], corners[i + 1], at.x()), mix(corners[i + 2], corners[i + 3], at.x()),
                       at.y());
        };
        double level = mix(face(0), face(4), at.z());
        felt++;
        if (!(level < -most_bulge())) feel(place(half * at), level + LEAST_BULGE);
    }

    void feel_box() {
        std::array<double, 8> corners{};
        for (; felt < 8; felt++) corners[static_cast<size_t>(felt)] = feel(place(half * corner(felt)));
        double highest = *std::max_element(corners.begin(), corners.end());
        if (std::isfinite(highest) && highest < -most_bulge()) return;
        std::array<int, 3> n{segments(2 * half.x()), segments(2 * half.y()), segments(2 * half.z())};
        for (int x = 0; x <= n[0]; x++)
            for (int y = 0; y <= n[1]; y++) {
                int sides = (x % n[0] == 0) + (y % n[1] == 0);
                for (int z = 0; z <= n[2]; z += sides ? 1 : n[2])
                    if (sides < 2 || z % n[2])
                        feel_between({spread(x, n[0]), spread(y, n[1]), spread(z, n[2])}, corners);
            }
    }

    // In a hollow a ball rests on several sides, so the slope is taken under each.
    void feel_ball(const btVector3 &centre, btScalar radius) {
        double rise = rise_at(centre);
        if (std::isfinite(rise) && rise < -HIGH_UP * radius - TOUCHING) return;
        static const btScalar sides[][2] = {{0, 0}, {0.7F, 0}, {-0.7F, 0}, {0, 0.7F}, {0, -0.7F}};
        for (const auto &side : sides) {
            felt++;
            feel(centre - normal_at(centre + btVector3(side[0], 0, side[1]) * radius) * radius);
        }
    }

    void feel_round() {
        btScalar straight = half.y() - half.x();
        int count = segments(2 * straight);
        for (int i = 0; i <= (straight > 0 ? count : 0); i++)
            feel_ball(place(btVector3(0, straight * spread(i, count), 0)), half.x());
    }
};

// How far a point is inside each side of the fence.
std::array<double, 4> room_at(const DioDynamics &dynamics, const btVector3 &point) {
    const DioVec3 *fence = dynamics.definition.fence;
    DioVec3 at = dynamics.outward(point);
    return {at.x - fence[0].x, at.z - fence[0].z, fence[1].x - at.x, fence[1].z - at.z};
}

bool is_fenced(const DioDynamics &dynamics, const btVector3 &point) {
    std::array<double, 4> room = room_at(dynamics, point);
    return *std::min_element(room.begin(), room.end()) >= 0;
}

// Straight up; but a cliff pushes back what runs into it.
Feeler lifted_out(const DioDynamics &dynamics, DioMass &body, int lifts = 0) {
    Feeler feeler(dynamics, body);
    if (feeler.touching.empty() || feeler.touching[0].gap > -SUNKEN || lifts > MOST_LIFTS) return feeler;
    const Probe &deepest = feeler.touching[0];
    btScalar highest = 0;
    for (const Probe &probe : feeler.touching) highest = btMax(highest, probe.rise);
    bool goes_up = body.getLinearVelocity().isZero() || deepest.normal.y() > CLIFF || lifts == MOST_LIFTS;
    btVector3 &centre = body.getWorldTransform().getOrigin();
    btVector3 aside = centre - deepest.normal * (deepest.gap + SUNKEN / 4);
    centre = goes_up || !is_fenced(dynamics, aside) ? centre + btVector3(0, highest - SUNKEN / 4, 0) : aside;
    return lifted_out(dynamics, body, lifts + 1);
}

void resist_rolling(DioMass &body, btScalar radius, btScalar seconds) {
    btScalar spin = body.getAngularVelocity().length();
    btScalar lost = ROLLING_RESISTANCE * btMin(body.getFriction(), 1.0F) * seconds / radius;
    body.setAngularVelocity(body.getAngularVelocity() * (spin > lost ? 1 - lost / spin : 0));
}

// The fence meets a ball round the body. It never pushes; the solver only lets no more than the gap be
// closed.
void feel_fence(const DioDynamics &dynamics, const DioMass &body, btScalar radius,
                std::vector<Probe> &probes) {
    if (!is_fenced(dynamics, body.getCenterOfMassPosition())) return;
    std::array<double, 4> room = room_at(dynamics, body.getCenterOfMassPosition());
    for (size_t side = 0; side < room.size(); side++) {
        double gap = std::max(room[side] - radius, 0.0) - dynamics.world.getSolverInfo().m_linearSlop;
        if (gap > DIO_DYNAMICS_TOP_SPEED * dynamics.definition.step_seconds) continue;
        btVector3 normal = (side % 2 ? btVector3(0, 0, 1) : btVector3(1, 0, 0)) * (side < 2 ? 1.0F : -1.0F);
        probes.insert(probes.begin(), {body.getCenterOfMassPosition(), normal, static_cast<btScalar>(gap), 0,
                                       FENCE - static_cast<int>(side)});
    }
}

// The solver starts from the impulse that it found there in the last step.
btManifoldPoint contact_of(const DioMass &body, const Probe &probe) {
    btManifoldPoint contact(btVector3(0, 0, 0), btVector3(0, 0, 0), probe.normal, probe.gap);
    contact.m_positionWorldOnA = probe.point;
    contact.m_positionWorldOnB = probe.point - probe.normal * probe.gap;
    contact.m_combinedFriction = probe.id > FENCE ? GRIP * body.getFriction() : 0;
    contact.m_combinedRestitution = probe.id > FENCE ? body.getRestitution() : 0;
    contact.m_index0 = probe.id;
    for (const btPersistentManifold *before : body.footing)
        for (int i = 0; before && i < before->getNumContacts(); i++)
            if (before->getContactPoint(i).m_index0 == probe.id)
                contact.m_appliedImpulse = before->getContactPoint(i).m_appliedImpulse;
    return contact;
}

void set_contacts(DioDynamics &dynamics, DioMass &body, const std::vector<Probe> &probes) {
    std::vector<btManifoldPoint> contacts;
    contacts.reserve(std::min(probes.size(), MOST_CONTACTS));
    for (size_t i = 0; i < probes.size() && i < MOST_CONTACTS; i++)
        contacts.push_back(contact_of(body, probes[i]));
    std::sort(contacts.begin(), contacts.end(),
              [](const auto &a, const auto &b) { return a.m_index0 > b.m_index0; });
    for (btPersistentManifold *manifold : body.footing)
        if (manifold) manifold->setNumContacts(0);
    for (size_t i = 0; i < contacts.size(); i++) {
        btPersistentManifold *&manifold = body.footing[i / MANIFOLD_CACHE_SIZE];
        if (!manifold) manifold = dynamics.dispatcher.getNewManifold(&body, &dynamics.ground);
        manifold->addManifoldPoint(contacts[i], true);
    }
}

} // namespace

void dio::meet_ground(DioDynamics &dynamics, DioMass &body) {
    if (!dynamics.definition.ground) return;
    btVector3 &centre = body.getWorldTransform().getOrigin();
    const btVector3 &before = body.last_good.getOrigin();
    if (is_fenced(dynamics, before) && !is_fenced(dynamics, centre))
        centre.setValue(before.x(), centre.y(), before.z());
    Feeler feeler = lifted_out(dynamics, body);
    bool touches = !feeler.touching.empty();
    if (!body.hasContactResponse()) { // the solver passes a sensor by
        if (touches && body.getLinearVelocity().y() < 0) body.setLinearVelocity(btVector3(0, 0, 0));
        return;
    }
    if (touches && body.hull->getShapeType() != BOX_SHAPE_PROXYTYPE)
        resist_rolling(body, feeler.half.x(), static_cast<btScalar>(dynamics.definition.step_seconds));
    feel_fence(dynamics, body, feeler.half.length(), feeler.touching);
    set_contacts(dynamics, body, feeler.touching);
}
