// Contacts with the ground. Bullet's own heightfield is a thin sheet of triangles, which fast or half-buried
// bodies pass through and which must be held in memory. Here points on the body are tested against the height
// itself, so the ground is solid to any depth and costs nothing where there is no body.
#include "physics/bullet_world.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace {

constexpr btScalar TOUCHING = 0.03F, SUNKEN = 0.02F, SLOPE_STEP = 0.05F;
constexpr btScalar GRIP = 2;                // so that a friction of 0.5 holds on 45 degrees
constexpr btScalar ROLLING_RESISTANCE = 15; // of a round body's surface speed, in metres a second each second
constexpr int MOST_SEGMENTS = 8, MOST_LIFTS = 3;

struct Probe {
    btVector3 point, normal;
    btScalar gap, rise; // along the normal, and the ground's height above the point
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
    }

    std::vector<Probe> touching;
    btVector3 half;

    const Probe *deepest() const {
        auto found = std::min_element(touching.begin(), touching.end(),
                                      [](const Probe &a, const Probe &b) { return a.gap < b.gap; });
        return found == touching.end() ? nullptr : &*found;
    }

  private:
    const DioDynamics &world;
    btTransform place;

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

    void feel(const btVector3 &point) {
        double rise = rise_at(point);
        if (!(rise > -2 * TOUCHING)) return;
        btScalar height = static_cast<btScalar>(std::min(rise, DIO_DYNAMICS_REACH));
        btVector3 normal = normal_at(point);
        touching.push_back({point, normal, -height * normal.y(), height});
    }

    int segments(btScalar length) const {
        double wanted = std::ceil(length / world.definition.ground_spacing);
        return wanted > 1 ? static_cast<int>(std::min<double>(wanted, MOST_SEGMENTS)) : 1;
    }

    static btScalar spread(int index, int count) {
        return 2 * static_cast<btScalar>(index) / static_cast<btScalar>(count) - 1;
    }

    void feel_box() {
        std::array<int, 3> n{segments(2 * half.x()), segments(2 * half.y()), segments(2 * half.z())};
        for (int x = 0; x <= n[0]; x++)
            for (int y = 0; y <= n[1]; y++) {
                bool on_a_side = x % n[0] == 0 || y % n[1] == 0;
                for (int z = 0; z <= n[2]; z += on_a_side ? 1 : n[2])
                    feel(place(half * btVector3(spread(x, n[0]), spread(y, n[1]), spread(z, n[2]))));
            }
    }

    // In a hollow a ball rests on several sides, so the slope is taken under each.
    void feel_ball(const btVector3 &centre, btScalar radius) {
        static const btScalar sides[][2] = {{0, 0}, {0.7F, 0}, {-0.7F, 0}, {0, 0.7F}, {0, -0.7F}};
        for (const auto &side : sides)
            feel(centre - normal_at(centre + btVector3(side[0], 0, side[1]) * radius) * radius);
    }

    void feel_round() {
        btScalar straight = half.y() - half.x();
        int count = segments(2 * straight);
        for (int i = 0; i <= (straight > 0 ? count : 0); i++)
            feel_ball(place(btVector3(0, straight * spread(i, count), 0)), half.x());
    }
};

// Along the normal, so that a cliff pushes back; and straight up if that is not enough.
Feeler lifted_out(const DioDynamics &dynamics, DioMass &body, int lifts = 0) {
    Feeler feeler(dynamics, body);
    const Probe *deepest = feeler.deepest();
    if (!deepest || deepest->gap > -SUNKEN || lifts > MOST_LIFTS) return feeler;
    btScalar highest = 0;
    for (const Probe &probe : feeler.touching) highest = btMax(highest, probe.rise);
    bool is_buried = body.getLinearVelocity().isZero() || lifts == MOST_LIFTS;
    body.getWorldTransform().getOrigin() +=
        is_buried ? btVector3(0, highest, 0) : deepest->normal * -(deepest->gap + SUNKEN / 4);
    return lifted_out(dynamics, body, lifts + 1);
}

void resist_rolling(DioMass &body, btScalar radius, btScalar seconds) {
    btScalar spin = body.getAngularVelocity().length();
    btScalar lost = ROLLING_RESISTANCE * btMin(body.getFriction(), 1.0F) * seconds / radius;
    body.setAngularVelocity(body.getAngularVelocity() * (spin > lost ? 1 - lost / spin : 0));
}

void add_contact(btPersistentManifold &footing, const DioMass &body, const Probe &probe) {
    btVector3 on_ground = probe.point - probe.normal * probe.gap;
    btManifoldPoint contact(body.getWorldTransform().invXform(probe.point), on_ground, probe.normal,
                            probe.gap);
    contact.m_positionWorldOnA = probe.point;
    contact.m_positionWorldOnB = on_ground;
    contact.m_combinedFriction = GRIP * body.getFriction();
    contact.m_combinedRestitution = body.getRestitution();
    int known = footing.getCacheEntry(contact);
    if (known >= 0) {
        footing.replaceContactPoint(contact, known);
    } else {
        footing.addManifoldPoint(contact);
    }
}

} // namespace

void dio::meet_ground(DioDynamics &dynamics, DioMass &body) {
    if (!dynamics.definition.ground) return;
    Feeler feeler = lifted_out(dynamics, body);
    if (!body.hasContactResponse()) { // the solver passes a sensor by
        if (feeler.deepest() && body.getLinearVelocity().y() < 0) body.setLinearVelocity(btVector3(0, 0, 0));
        return;
    }
    if (!body.footing) body.footing = dynamics.dispatcher.getNewManifold(&body, &dynamics.ground);
    body.footing->setContactBreakingThreshold(TOUCHING);
    body.footing->refreshContactPoints(body.getWorldTransform(), btTransform::getIdentity());
    // The manifold keeps four, and favours the last.
    std::stable_sort(feeler.touching.begin(), feeler.touching.end(),
                     [](const Probe &a, const Probe &b) { return a.gap > b.gap; });
    for (const Probe &probe : feeler.touching)
        if (probe.gap < TOUCHING) add_contact(*body.footing, body, probe);
    if (body.footing->getNumContacts() && body.hull->getShapeType() != BOX_SHAPE_PROXYTYPE)
        resist_rolling(body, feeler.half.x(), static_cast<btScalar>(dynamics.definition.step_seconds));
}
