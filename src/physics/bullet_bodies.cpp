// Making, moving and removing the bodies of dynamics.h.
#include "physics/bullet_world.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr double THINNEST = 0.02, LEAST_MASS = 1e-3, MOST_MASS = 1e6, MOST_FRICTION = 10, MOST_GRAVITY = 100;
constexpr btScalar ROUNDING = 0.01F, RESTING_SPEED = 0.2F, RESTING_SPIN = 0.4F, SWEPT_SHARE = 0.8F;

enum Layer { FIXED = 1, DRIVEN = 2, FREE = 4, SENSOR = 8 };

// A NaN becomes the least.
btScalar within(double value, double least, double most) {
    return static_cast<btScalar>(value > least ? std::min(value, most) : least);
}

btScalar half_of(double extent) {
    return within(std::abs(extent), THINNEST, DIO_DYNAMICS_REACH) / 2;
}

// Bullet's damping is the share of speed that is lost in a second.
btScalar share_lost(double rate) {
    return 1 - std::exp(-within(rate, 0, 50));
}

void make_free(DioMass &body, const DioMassDef &definition, double gravity) {
    btScalar mass = within(definition.mass, LEAST_MASS, MOST_MASS);
    btVector3 inertia;
    body.hull->calculateLocalInertia(mass, inertia);
    body.setMassProps(mass, inertia);
    body.updateInertiaTensor();
    btScalar weight = within(definition.gravity_scale, -MOST_GRAVITY, MOST_GRAVITY);
    body.setGravity(btVector3(0, -weight * static_cast<btScalar>(gravity), 0));
    body.setDamping(share_lost(definition.linear_damping), share_lost(definition.angular_damping));
    // What hardly falls may be slow without being at rest.
    btScalar slowness = within(std::abs(weight), 0.01, 1);
    body.setSleepingThresholds(RESTING_SPEED * slowness, RESTING_SPIN * slowness);
    btVector3 least;
    btVector3 half;
    body.hull->getAabb(btTransform::getIdentity(), least, half);
    if (definition.is_sensor) return;
    body.setCcdMotionThreshold(half[half.minAxis()] / 2);
    body.setCcdSweptSphereRadius(half[half.minAxis()] * SWEPT_SHARE);
}

btBroadphaseProxy *add_proxy(DioDynamics &dynamics, DioMass &body) {
    int layer = !body.hasContactResponse() ? SENSOR : 1 << body.type;
    int met = layer == SENSOR  ? DRIVEN | FREE
              : layer == FREE  ? FIXED | DRIVEN | FREE | SENSOR
              : layer == FIXED ? FREE
                               : FREE | SENSOR;
    btVector3 least;
    btVector3 most;
    body.getAabb(least, most);
    return dynamics.broadphase.createProxy(least, most, body.hull->getShapeType(),
                                           static_cast<btCollisionObject *>(&body), layer, met,
                                           &dynamics.dispatcher);
}

void wake_around(DioDynamics &dynamics, const DioMass &body) {
    struct Waker : btBroadphaseAabbCallback {
        std::vector<DioMass *> found;
        bool process(const btBroadphaseProxy *proxy) override {
            found.push_back(dio::mass_of(proxy));
            return true;
        }
    } waker;
    dynamics.broadphase.aabbTest(body.getBroadphaseHandle()->m_aabbMin, body.getBroadphaseHandle()->m_aabbMax,
                                 waker);
    for (DioMass *neighbour : waker.found) dynamics.wake(*neighbour);
}

DioMass *add_body(DioDynamics &dynamics, const DioMassDef &definition, std::unique_ptr<btConvexShape> shape) {
    dynamics.bodies.push_back(std::make_unique<DioMass>(definition, std::move(shape)));
    DioMass &body = *dynamics.bodies.back();
    body.index = dynamics.bodies.size() - 1;
    body.goal = body.last_good =
        dio::transform_of(dynamics, definition.hull.centre, definition.hull.rotation);
    body.setCenterOfMassTransform(body.goal);
    if (body.type == DIO_MASS_FREE) make_free(body, definition, dynamics.definition.gravity);
    body.setBroadphaseHandle(add_proxy(dynamics, body));
    dynamics.park(body);
    dynamics.wake(body);
    return &body;
}

} // namespace

btVector3 dio::limited(DioVec3 vector, double most) {
    double length = std::sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    if (!std::isfinite(length)) return {0, 0, 0};
    double factor = length > most ? most / length : 1;
    return {static_cast<btScalar>(vector.x * factor), static_cast<btScalar>(vector.y * factor),
            static_cast<btScalar>(vector.z * factor)};
}

bool dio::is_in_reach(const DioDynamics &dynamics, DioVec3 point) {
    const DioVec3 &origin = dynamics.definition.origin;
    return std::abs(point.x - origin.x) <= DIO_DYNAMICS_REACH &&
           std::abs(point.y - origin.y) <= DIO_DYNAMICS_REACH &&
           std::abs(point.z - origin.z) <= DIO_DYNAMICS_REACH;
}

btTransform dio::transform_of(const DioDynamics &dynamics, DioVec3 centre, DioQuat rotation) {
    btQuaternion turn(within(rotation.x, -1, 1), within(rotation.y, -1, 1), within(rotation.z, -1, 1),
                      within(rotation.w, -1, 1));
    return btTransform(turn.length2() > 0.01F ? turn.normalized() : btQuaternion::getIdentity(),
                       dynamics.inward(centre));
}

std::unique_ptr<btConvexShape> dio::shape_of(const DioHull &hull) {
    btVector3 half(half_of(hull.size.x), half_of(hull.size.y), half_of(hull.size.z));
    if (hull.shape == DIO_HULL_CAPSULE && half.y() > half.x() + ROUNDING / 10)
        return std::make_unique<btCapsuleShape>(half.x(), 2 * (half.y() - half.x()));
    if (hull.shape != DIO_HULL_BOX) return std::make_unique<btSphereShape>(half.x());
    auto box = std::make_unique<btBoxShape>(half);
    box->setMargin(btMin(box->getMargin(), ROUNDING));
    return box;
}

DioMass::DioMass(const DioMassDef &definition, std::unique_ptr<btConvexShape> shape)
    : btRigidBody(0, nullptr, shape.get()), hull(std::move(shape)), type(definition.type),
      tag(definition.tag) {
    setFriction(within(definition.friction, 0, MOST_FRICTION));
    setRestitution(within(definition.restitution, 0, 1));
    setCollisionFlags((type == DIO_MASS_DRIVEN ? CF_KINEMATIC_OBJECT : 0) |
                      (definition.is_sensor ? CF_NO_CONTACT_RESPONSE : 0));
}

DioMass *dio_mass_create(DioDynamics *dynamics, const DioMassDef *definition) {
    if (!dynamics || !dio::is_in_reach(*dynamics, definition->hull.centre)) return nullptr;
    return dio::unless_thrown(
        [&] { return add_body(*dynamics, *definition, dio::shape_of(definition->hull)); });
}

DioMass *dio_mass_create_triangle(DioDynamics *dynamics, const DioVec3 corners[3], int32_t tag) {
    if (!dynamics || !std::all_of(corners, corners + 3,
                                  [&](DioVec3 corner) { return dio::is_in_reach(*dynamics, corner); }))
        return nullptr;
    DioMassDef definition{};
    definition.hull.centre = corners[0];
    definition.tag = tag;
    btVector3 first = dynamics->inward(corners[0]);
    return dio::unless_thrown([&] {
        auto shape = std::make_unique<btTriangleShape>(
            btVector3(0, 0, 0), dynamics->inward(corners[1]) - first, dynamics->inward(corners[2]) - first);
        shape->setMargin(0);
        return add_body(*dynamics, definition, std::move(shape));
    });
}

void dio_mass_destroy(DioDynamics *dynamics, DioMass *body, bool wakes_neighbours) {
    if (!dynamics || !body) return;
    if (wakes_neighbours) dio::unless_thrown([&] { wake_around(*dynamics, *body); });
    dynamics->park(*body);
    dynamics->broadphase.destroyProxy(body->getBroadphaseHandle(), &dynamics->dispatcher);
    dynamics->bodies.back()->index = body->index;
    std::swap(dynamics->bodies[body->index], dynamics->bodies.back());
    dynamics->bodies.pop_back();
}

void dio_mass_place(DioDynamics *dynamics, DioMass *body, DioVec3 centre, DioQuat rotation) {
    if (!dynamics || !body || !dio::is_in_reach(*dynamics, centre)) return;
    dio::unless_thrown([&] {
        if (!body->awake) wake_around(*dynamics, *body);
        body->goal = body->last_good = dio::transform_of(*dynamics, centre, rotation);
        body->setWorldTransform(body->goal);
        body->updateInertiaTensor();
        if (body->type == DIO_MASS_FREE) dio::meet_ground(*dynamics, *body);
        dynamics->update_box(*body);
    });
}

void dio_mass_drive(DioDynamics *dynamics, DioMass *body, DioVec3 centre, DioQuat rotation) {
    if (!dynamics || !body || body->type != DIO_MASS_DRIVEN || !dio::is_in_reach(*dynamics, centre)) return;
    btTransform goal = dio::transform_of(*dynamics, centre, rotation);
    if (goal == body->goal) return;
    btVector3 velocity;
    btVector3 spin;
    btTransformUtil::calculateVelocity(body->getWorldTransform(), goal,
                                       static_cast<btScalar>(dynamics->definition.step_seconds), velocity,
                                       spin);
    body->goal = goal;
    body->setLinearVelocity(dio::limited(dio::widened(velocity), DIO_DYNAMICS_TOP_SPEED));
    body->setAngularVelocity(dio::limited(dio::widened(spin), DIO_DYNAMICS_TOP_SPIN));
    dio::unless_thrown([&] { dynamics->wake(*body); });
}

void dio_mass_set_velocity(DioDynamics *dynamics, DioMass *body, DioVec3 velocity, DioVec3 spin, bool wakes) {
    if (!dynamics || !body || body->type != DIO_MASS_FREE) return;
    body->setLinearVelocity(dio::limited(velocity, DIO_DYNAMICS_TOP_SPEED));
    body->setAngularVelocity(dio::limited(spin, DIO_DYNAMICS_TOP_SPIN));
    if (!wakes) return;
    body->activate();
    dio::unless_thrown([&] { dynamics->wake(*body); });
}
